"""Three synthetic players who play a whole evening by voice, guided by the game's events."""

import sys
from collections.abc import Iterator
from itertools import cycle

from voicegame.games.bluff.rules.game import LETTERS
from voicegame.games.bluff.rules.matching import plain
from voicegame.games.bluff.words import ballot_for
from voicegame.locales.language import Language
from workshop.box import bluff_cards, with_all_words

_VARIANTS = ("m5", "f4", "Andy")


class Family:
    """They join, play the short board with a bell race, overturn a ruling, pause, and quit."""

    def __init__(self, spoken: Language) -> None:
        self._spoken = with_all_words(spoken.code)
        self._names = spoken.animals[:3]
        self._to_join = list(self._names)
        self._clean = cycle(spoken.demo["clean"])
        self._practising = cycle(self._names)
        self._last: dict = {}
        self._todo = ["objection", "pause"]
        self._cards = 0
        self.menus: list[str] = []

    def react(self, event: dict) -> Iterator[tuple[str, str]]:
        """What is said next, one thing after another, each with its eSpeak voice."""
        kind = event["event"]
        if kind in ("menu", "question"):
            self._last = event
        if kind == "menu":
            self.menus.append(event["menu"])
            self._todo = [wish for wish in self._todo if wish != event["menu"]]
            if event["menu"] == "level" and self.menus[-2].endswith("_player"):
                self._to_join = self._to_join[1:]
        elif kind == "ruling" and event["rung"]:
            self._cards += 1
            if "objection" in self._todo:  # Over the host's voice.
                yield self._by(event["player"], self._command("objection"))
        elif kind == "listening":
            asked, self._last = self._last, {}
            if "menu" in asked:
                yield self._choice(asked)
            elif asked:
                yield from self._answer(asked)
            else:  # The practice question.
                yield self._by(next(self._practising), next(self._clean))

    def _wishes(self) -> dict[str, str]:
        return {
            "language": self._spoken.code,
            "level": "adult",
            "game": "yes-no",
            "mode": "board",
            "board": "short",
            "objection": "cancel",
            "pause": "continue",
            "encore": "quit",
            "same_table": "new_players",
            "confirm": "yes",
            "next_player": "start",
        }

    def _choice(self, menu: dict) -> tuple[str, str]:
        wanted = self._wishes().get(menu["menu"])
        if menu["menu"].endswith("_player") and self._to_join:
            return self._by(self._to_join[0], self._to_join[0])
        text = self._spoken.choices[wanted][0] if wanted else menu["choices"][0]
        return self._by(self._names[len(self.menus) % 3], text)

    def _answer(self, question: dict) -> Iterator[tuple[str, str]]:
        name = question["player"]
        if self._cards and self._todo:
            yield self._by(name, self._command(self._todo[0]))
        elif not question["may_ring"]:
            yield self._by(name, next(self._clean))
        else:
            ringer = min(question["may_ring"], key=self._seat)
            yield self._by(name, self._spoken.demo["slips"][self._cards % 2])
            yield self._by(ringer, f"{self._spoken.choices['ding'][0]} {ringer}")

    def _command(self, name: str) -> str:
        return self._spoken.vocabulary.commands[name][0]

    def _seat(self, name: str) -> int:
        """The last player answers to a name that was misheard on joining."""
        if name not in self._names:
            print(f"Nobody joined as {name}.", file=sys.stderr)
            return len(self._names) - 1
        return self._names.index(name)

    def _by(self, name: str, text: str) -> tuple[str, str]:
        accent = "en-us" if self._spoken.code == "en" else self._spoken.code
        return text, f"{accent}+{_VARIANTS[self._seat(name)]}"


class Guessers(Family):
    """They join, and play bluff aloud: by letter, number and words in turn, and with jokers."""

    def __init__(self, spoken: Language) -> None:
        super().__init__(spoken)
        cards = bluff_cards(spoken.code)
        self._truths = {plain(question.truth) for card in cards for question in card.questions}
        self._answers: list[str] = []
        self._rounds = 0
        self._turn: dict = {}
        self._tries = 0
        self._meant: dict[str, str] = {}
        self.votes: list[bool] = []
        """Whether each went to the answer that was meant."""
        self.repeated = 0

    def react(self, event: dict) -> Iterator[tuple[str, str]]:
        match event["event"]:
            case "answers":
                self._answers, self._rounds = event["answers"], self._rounds + 1
            case "turn":
                self._turn, self._tries = event, self._tries + 1
                self.repeated += self._tries > 1
            case "vote":
                self._turn, self._tries = {}, 0
            case "reveal":
                self.votes += [self._meant[name] == event["letter"] for name in event["voters"]]
            case "listening" if self._turn and "menu" not in self._last:
                yield self._vote(self._turn["player"])
            case _:
                yield from super().react(event)

    def _vote(self, name: str) -> tuple[str, str]:
        """The first player always finds the truth."""
        ballot, seat = ballot_for(self._spoken.code), self._seat(name)
        place = ([answer in self._truths for answer in self._answers].index(True) + seat) % 4
        self._meant[name] = LETTERS[place]
        ways = [LETTERS[place], ballot.numbers[place], self._answers[place]]
        said = ways[(self._rounds + seat + self._tries) % len(ways)]
        return self._by(name, f"{ballot.jokers[0]}, {said}" if self._rounds > 3 else said)

    def _wishes(self) -> dict[str, str]:
        return super()._wishes() | {"game": "bluff", "place": "aloud"}
