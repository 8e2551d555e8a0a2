"""Four synthetic players who know no keyword, guided by the game's events."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from voicegame.locales.language import Language

_VARIANTS = ("m5", "f4", "Andy", "linda", "Michael")
# For each moment, what they say, and what they say if that was not understood.
_WORDS = {
    "en": {
        "language": ("We would like English, please.", "Let's do it in English."),
        "animal": ("Can I be the {}?", "I'll take the {}, please."),
        "level": ("I'm a grown up, thanks.", "I'm the dad."),
        "start": ("That's all of us.", "There is nobody else."),
        "game": ("The first one, please.", "We want the forbidden words."),
        "mode": ("Let's use the cards.", "We'll play with cards, please."),
        "protest": ("Hey, that's not fair!", "I never said that!"),
        "objection": ("She didn't say it.", "Let her off."),
        "break": ("Hang on, I need the toilet.", "Can we take a break?"),
        "pause": ("Okay, we're back.", "Let's keep playing."),
        "join": ("Grandma wants to play too.", "Can we add another player?"),
        "leave": ("Please take {} out of the game.", "Referee, {} is leaving the game."),
        "encore": ("That's enough for today.", "We want to quit, thanks."),
        "confirm": ("Yes, please.", "That's right."),
        "misheard": ("No, that's wrong.", "Not at all."),
    },
    "de": {
        "language": ("Wir spielen auf Deutsch.", "Lieber auf Deutsch, bitte."),
        "animal": ("Ich möchte {} sein.", "Für mich bitte {}."),
        "level": ("Ich bin vierzig Jahre alt.", "Ich bin schon erwachsen."),
        "start": ("Das sind alle.", "Wir können anfangen."),
        "game": ("Das erste, bitte.", "Wir nehmen die verbotenen Wörter."),
        "mode": ("Wir spielen mit Karten.", "Lieber das Kartenspiel."),
        "protest": ("Das ist aber unfair!", "Das habe ich gar nicht gesagt!"),
        "objection": ("Das zählt nicht.", "Das hat sie nicht gesagt."),
        "break": ("Warte mal, ich muss aufs Klo.", "Können wir eine Pause machen?"),
        "pause": ("Wir sind wieder da.", "Es kann weitergehen."),
        "join": ("Oma will auch mitspielen.", "Noch jemand möchte mitspielen."),
        "leave": ("{} geht jetzt ins Bett.", "Schiri, {} spielt nicht mehr mit."),
        "encore": ("Für heute reicht es.", "Wir hören jetzt auf."),
        "confirm": ("Ja, bitte.", "Ja, genau."),
        "misheard": ("Nein, das stimmt nicht.", "Nein, falsch."),
    },
}
_ANIMAL_MENUS = ("first_player", "second_player", "next_player", "newcomer")


class Talkers:
    """They join and practise. Then, a card each: a protest, a pause, one comes, and one goes."""

    def __init__(self, spoken: Language, plot: bool = True) -> None:
        self._spoken, self._words = spoken, _WORDS[spoken.code]
        self._names = list(spoken.animals[:4])
        self._clean, self._slips = cycle(spoken.demo["clean"]), cycle(spoken.demo["slips"])
        self._practising = cycle(self._names)
        self._last: dict = {}
        self._joined: list[str] = []
        self._last_animal = ""
        self._asked_since = False
        self._seated = 4
        self._cards = self._answers = self._done_on = 0
        self.todo = ["protest", "break", "join", "leave"] if plot else []
        self.menus: list[str] = []
        self.said: Counter[str] = Counter()

    def react(self, event: dict) -> Iterator[tuple[str, str]]:
        """What is said next, one thing after another, each with its eSpeak voice."""
        match event["event"]:
            case "menu":
                self._last, self._asked_since = event, False
                self.menus.append(menu := event["menu"])
                self._done({"objection": "protest", "pause": "break"}.get(menu))
                if menu == "level" and self._last_animal not in self._joined:
                    self._joined.append(self._last_animal)
            case "question":
                self._last, self._asked_since = event, True
            case "players":
                self._done("join" if len(event["players"]) > self._seated else "leave")
                self._seated = len(event["players"])
                self._names += [name for name in event["players"] if name not in self._names]
            case "ruling":
                self._cards, self._answers = (
                    self._cards + event["rung"],
                    (self._answers + 1) * (not event["rung"]),
                )
                if event["rung"] and self.todo[:1] == ["protest"]:  # Over the host's voice.
                    yield self._by(event["player"], self._say("protest"))
            case "idle" if self.menus[-1:] == ["pause"] and not self._asked_since:
                yield self._reply({"menu": "pause"})
            case "listening":
                asked, self._last = self._last, {}
                yield self._reply(asked)

    def _reply(self, asked: dict) -> tuple[str, str]:
        if not asked:
            return self._by(next(self._practising), next(self._clean))
        if (menu := asked.get("menu")) is None:
            if self.todo and self._cards > self._done_on:
                return self._by(asked["player"], self._say(self.todo[0], self._names[1]))
            return self._by(asked["player"], next(self._slips if self._answers else self._clean))
        if menu in _ANIMAL_MENUS and (waiting := self._names[len(self._joined) : 4]):
            self._last_animal = waiting[0]
            return self._by(waiting[0], self._say("animal", waiting[0], str(len(self._joined))))
        if menu == "confirm" and self.menus[-2] in _ANIMAL_MENUS:  # It has heard a name.
            return self._by(self._last_animal, self._say("misheard"))
        if menu == "level":
            return self._by(self._last_animal, self._say(menu, "", str(len(self._joined))))
        if menu in ("who", "newcomer"):
            return self._by(
                self._names[0], self._say("animal", self._spoken.animals[1 if menu == "who" else 4])
            )
        return self._by(self._names[2], self._say("start" if menu in _ANIMAL_MENUS else menu))

    def _done(self, wish: str | None) -> None:
        if wish in self.todo:
            self.todo.remove(wish)
            self._done_on = self._cards

    def _say(self, moment: str, name: str = "", whose: str = "") -> str:
        self.said[moment + whose] += 1
        return self._words[moment][1 - self.said[moment + whose] % 2].format(name)

    def _by(self, name: str, text: str) -> tuple[str, str]:
        accent = "en-us" if self._spoken.code == "en" else self._spoken.code
        return text, f"{accent}+{_VARIANTS[self._names.index(name)]}"
