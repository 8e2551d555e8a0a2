"""What the random player may do, as a state machine for Hypothesis."""

import math
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.random_player.ledger import Ledger
from tests.random_player.program import CheckedSaves, Program
from voicegame.cli import games
from voicegame.games.bluff.page import BluffPage
from voicegame.games.yes_no.rules.setup import LIVES, Bell
from voicegame.host import topics
from voicegame.host.plan import Plan, PlayOptions
from voicegame.listening import events
from voicegame.listening.events import Called, TimeUp, Utterance
from voicegame.listening.expectation import TurnType
from voicegame.rules.players import Level, Player
from voicegame.storage.settings import Preferences
from voicegame.tables.phones import messages
from workshop.box import with_all_words

_TURNS_TO_A_MOVE = 100
_NAMES = ("Ann", "Ben", "Cem", "Dana", "Eve", "Finn", "Gus")
_READER = messages.reader_for(BluffPage.messages)
_SHORT_DECKS = {
    "yes-no": "Do you like tea?\nEven in bed?\n\nIs it raining?\n",
    "bluff": "Question: What is a snib?\nTruth: A knot\nLies: A bell; A cake; A sock\n",
}
_OF_A_PLAYER = {
    "en": ("{} is going to bed", "skip {}", "{} needs more time"),
    "de": ("{} geht ins Bett", "{} setzt aus", "{} braucht mehr Zeit"),
}
_IN_OWN_WORDS = {
    "en": (
        *("{} is going to bed", "{} wants to play", "skip {}", "call me {}", "{} needs more time"),
        *("my brother has to leave", "that's not fair", "no I didn't say it", "pass the salt"),
        *("{}", "{} was right", "no wait, B", "what was C again?", "not now", "same as {}"),
    ),
    "de": ("{} geht ins Bett", "{} will mitspielen", "nenn mich {}", "das ist unfair", "{}"),
}
_WISHES = (
    *(*topics.URGENT, *topics.ANY_TIME, *topics.IN_PLACE_OF_AN_ANSWER),
    *("back", "continue", "yes", "no", "start", "stands", "cancel"),
)
_MODES = [
    ("yes-no", "board", None),
    *(("yes-no", mode, bell) for mode in ("board", "travel") for bell in (Bell.RACE, Bell.AUTO)),
    *(("bluff", mode, None) for mode in ("written", "spoken", "aloud")),
] * 3 + [("yes-no", mode, None) for mode in LIVES]
_DEVICES = [
    *(("keys",), ("microphone",), ("microphone", "keys")),
    *(("keys", "phones"), ("microphone", "phones"), ("phones",)),
    ("microphone", "takes turns"),
]
_TRAITS = [{}] * 12 + [{"level": Level.CHILD}, {"driver": True}, {"blind": True}, {"types": True}]

any_of = st.integers(0, 59)
"""An index into whatever there is at that moment."""
seldom = st.sampled_from([False, False, False, True])


def _pick(things, index):
    return list(things)[index % len(things)]


TOTALS = Counter()
"""Of all runs: the steps, and how often the host said each of its lines."""


class RandomPlayer(RuleBasedStateMachine):
    @initialize(
        mode=st.sampled_from(_MODES),
        traits=st.lists(st.sampled_from(_TRAITS), min_size=6, max_size=6),
        seats=st.sampled_from([3, 4, 2, 3, 4, 5, 6]),
        devices=st.sampled_from(_DEVICES),
        lang=st.sampled_from(["en", "en", "de"]),
        goal=st.sampled_from([8, 20, 3, 8, 20, 1]),
        seed=any_of,
        unusual=st.fixed_dictionaries(
            dict.fromkeys(["menus", "our_cards", "by_the_book", "everyone_plays"], seldom)
        ),
    )
    def sit_down(self, mode, traits, seats, devices, lang, goal, seed, unusual):
        game, mode, bell = mode
        self._folder = tempfile.TemporaryDirectory()
        self._home, self._devices, self._lang = Path(self._folder.name), devices, lang
        self._words, self._fresh = with_all_words(lang), count()
        self.ledger, self._tokens = Ledger(), []
        flags = {"bell": bell} | {key: unusual[key] for key in ("by_the_book", "everyone_plays")}
        self._preferences = Preferences(None, flags, print, games.OPTIONS)
        (deck := self._home / "deck.txt").write_text(_SHORT_DECKS[game])
        players = tuple(Player(name, **own) for name, own in zip(_NAMES, traits, strict=False))
        players = players[: 1 if mode in LIVES else seats]
        car = any(player.driver for player in players) or None
        plan = Plan(None if unusual["menus"] else players, game, mode, car=car)
        if unusual["our_cards"]:
            self._options = {"plan": Plan() if unusual["menus"] else plan, "cards": "ours"}
        else:
            self._options = {"plan": plan, "decks": (str(deck),)}
        self._options |= {"seed": seed, "target": goal}
        self._start()
        for player in players[1:] if "phones" in devices else ():
            self._connect(player.name)

    def teardown(self):
        if hasattr(self, "program"):
            TOTALS.update(self.ledger.seen)
            self.program.kill()
            self._folder.cleanup()

    @rule(cuts_in=seldom, way=any_of, voice=any_of, what=st.sampled_from(_WISHES))
    def wish(self, cuts_in, way, voice, what):
        self._step(cuts_in)
        self._say(_pick(self._words.phrases(what)[what], way), voice)

    @rule(cuts_in=seldom, what=any_of, name=st.sampled_from(_NAMES), voice=any_of)
    def talk(self, cuts_in, what, name, voice):
        self._step(cuts_in)
        self._say(_pick(_IN_OWN_WORDS[self._lang], what).format(name), voice)

    @rule(cuts_in=st.booleans(), carried_on=seldom, choice=st.none() | any_of, silence=seldom)
    def object(self, cuts_in, carried_on, choice, silence):
        self._step(cuts_in)
        program, phrase = self.program, self._words.phrases("objection")["objection"][0]
        if carried_on and program.expected.carries_on:
            self._hear(Called(0, phrase, carried_on=True))
        else:
            self._say(phrase)
        self._listen_to_the_end()
        if choice is not None and (choices := self.program.menu.choices):
            self._say(_pick(choices[::-1], choice))
        if silence:
            self.keep_silent(3, TimeUp)

    @rule(cuts_in=st.booleans(), carried_on=seldom, choice=any_of, silence=st.booleans())
    def play_and_object(self, cuts_in, carried_on, choice, silence):
        self.play_on(1 + choice // 30)
        self.object(cuts_in, carried_on, choice, silence)

    @precondition(lambda self: self.ledger.shown)
    @rule(cuts_in=st.booleans(), who=any_of, how=st.integers(0, 2), voice=any_of)
    def change_a_seat(self, cuts_in, who, how, voice):
        """Mostly that of one who has a part in the card."""
        self._step(cuts_in)
        asked = self.program.asked
        names = [*(asked.ringers if asked else ()), *(self.ledger.shown or _NAMES)]
        self._say(_OF_A_PLAYER[self._lang][how].format(_pick(names, who)), voice)

    @rule(which=any_of, slips=st.booleans(), doubtful=seldom, ringers=st.lists(any_of, max_size=2))
    def reply(self, which, slips, doubtful, ringers):
        """To the menu, the question or the call for a lie or a vote."""
        self._step()
        program, expected = self.program, self.program.expected
        if program.menu.menu:
            self._say(_pick(program.menu.choices or _NAMES, which))
        elif expected.type is TurnType.WHISPER:
            self._say(_pick(["a knot", "a hat", "yes", "no", "house lie", "la " * 50], which))
        elif expected.type in (TurnType.VOTE, TurnType.SECRET):
            self._say(_pick(["A", "B", "C", "D", "joker B", "a knot", "?", "+", "a hat"], which))
        else:
            text = (
                self._words.vocabulary.strict[0]
                if slips
                else _pick(self._words.demo["clean"], which)
            )
            own = [events.Questioned(0, "Well?")] if expected.asker and which % 2 else []
            rings = [self._ring(ringer) for ringer in ringers if expected.rings]
            late = [Called(1, "pause", late=True)] if expected.rings and which % 10 == 9 else []
            self._hear(*own, *rings, *late, Utterance(0, text, sure=not doubtful))

    @precondition(lambda self: self.program.asked and self.program.asked.race)
    @rule(slips=st.booleans(), doubtful=seldom, ringer=any_of, killed=seldom)
    def ring(self, slips, doubtful, ringer, killed):
        self.reply(next(self._fresh), slips, doubtful, [ringer])
        if killed:
            self.kill_and_resume(cuts_in=True, no_flag=False)

    @rule(
        turns=st.integers(1, 4),
        kind=st.sampled_from([TimeUp] * 4 + [events.OtherVoice, events.TooLoud]),
    )
    def keep_silent(self, turns, kind):
        for turn in range(turns):
            self._listen_to_the_end() if turn else self._step()
            self._hear((kind if self.program.expected.wants_answer else TimeUp)(0))

    @rule(turns=st.integers(1, 3))
    def let_the_host_speak(self, turns):
        """So that the next move may come in mid-speech."""
        self._step(cuts_in=True)
        for _ in range(turns * (self.program.expected.type is TurnType.ASIDE)):
            self._hear(TimeUp(0))

    @rule(cuts_in=st.booleans(), no_flag=seldom)
    def kill_and_resume(self, cuts_in, no_flag):
        self._step(cuts_in)
        self.program.kill()
        self._start(by_the_flag=not no_flag)

    @precondition(lambda self: "phones" in self._devices)
    @rule(cuts_in=seldom, whose=any_of, button=any_of, name=st.sampled_from(_NAMES))
    def tap(self, cuts_in, whose, button, name):
        self._step(cuts_in)
        guest = _pick(self._guests(), whose) if self._guests() else self._connect(name)
        state = self.program.desk.state_for(guest)
        me, round_id = state["me"], (state.get("round") or {}).get("id", "")
        buttons = [
            *({"type": "call", "phrase": phrase} for phrase, _ in me["menu"]),
            *({"type": "wish", "intent": i, "player": name, "name": name} for i in me["wishes"]),
            {"type": "bluff", "round": round_id, "text": _pick([None, "a knot", name], whose)},
            {"type": "vote", "round": round_id, "answer": whose % 4, "joker": whose > 40},
            {"type": "answer", "question": state["question"], "text": name},
            {"type": "needs", "need": _pick(["types", "blind"], whose), "on": whose < 30},
            *({"type": "ring", "at": 0.0}, {"type": "leave"}, {"type": "join_again"}),
            {"type": "join", "name": name},
        ]
        self._tap(guest, **_pick(buttons, button))

    @precondition(lambda self: "phones" in self._devices)
    @rule(name=st.sampled_from(_NAMES))
    def a_phone_comes_or_goes(self, name):
        self._step(cuts_in=True)
        if guest := self.program.desk.seats.guests.called(name):
            guest.connections, guest.left_at = 1 - guest.connections, -math.inf
            self.program.desk.call_the_roll()
            self._hear()
        else:
            self._connect(name)

    @rule(moves=st.integers(1, 4))
    def play_on(self, moves):
        """Whatever has happened, players who do as they are asked get the game to go on."""
        self._step(cuts_in=True)
        for _ in range(moves):
            before = self.ledger.moves
            for turn in range(_TURNS_TO_A_MOVE):
                if self.ledger.moves == before:
                    self._comply(turn)
            assert self.ledger.moves > before, "Nobody can move."

    def _comply(self, turn):
        program, kind = self.program, self.program.expected.type
        choices, letter = program.menu.choices, "ABCD"[turn % 4]
        if program.menu.menu:
            ways_on = [
                c
                for c, i in zip(choices, program.menu.intents, strict=True)
                if i in ("start", "no")
            ]
            self._say((*ways_on, *choices, "Zoe")[0])
        elif kind is TurnType.WHISPER:
            self._say(self._words.choices["house_lie"][0])
        elif kind is TurnType.SECRET and program.prompted:
            self._say(letter)
        elif kind is TurnType.SECRET:
            for guest in self._guests():
                state = self.program.desk.state_for(guest)
                if task := state["me"].get("task"):
                    move = {"answer": turn % 4} if task == "vote" else {"text": None}
                    return self._tap(guest, type=task, round=state["round"]["id"], **move)
            self._hear(TimeUp(0))
        elif kind is TurnType.ASIDE or program.expected.asker:
            self._hear(TimeUp(0))
        else:
            self._say(
                letter
                if kind is TurnType.VOTE
                else _pick(self._words.demo["clean"], next(self._fresh))
            )
        return None

    def _start(self, by_the_flag=False):
        saves = CheckedSaves(self._home)
        options = PlayOptions(**self._options, resuming=saves.unfinished() if by_the_flag else None)
        self.ledger.restart()
        self.program = program = Program(
            self._home,
            self._lang,
            options,
            self._preferences,
            self._devices,
            lambda views, keys: self.ledger.see(views, keys, program.saves.last),
        )
        for guest in filter(None, map(program.desk.seats.guests.with_token, self._tokens)):
            guest.connections = 1
        program.desk.call_the_roll()
        self._hear()

    def _step(self, cuts_in=False):
        TOTALS["steps"] += 1
        if not cuts_in:
            self._listen_to_the_end()

    def _listen_to_the_end(self):
        for _ in range(_TURNS_TO_A_MOVE):
            if self.program.expected.type is not TurnType.ASIDE:
                return
            self._hear(TimeUp(0))
        raise AssertionError("The host does not stop talking.")

    def _hear(self, *heard):
        self.program.hear(*heard)
        if self.program.ended:
            self._start(by_the_flag=True)

    def _say(self, text, voice=0):
        """As a keyboard or a microphone reports it, which may tell whose voice it is."""
        expected = self.program.expected
        typed = "keys" in self._devices and ("microphone" not in self._devices or voice < 30)
        speaker = None if typed else _pick([None, *expected.everyone], voice)
        whispers = expected.type is TurnType.WHISPER
        if call := expected.call_for(text):
            self._hear(Called(0, call, speaker, typed), TimeUp(0))
        elif expected.wants_answer or whispers or (typed and expected.type is not TurnType.ASIDE):
            self._hear(Utterance(0, text, typed=typed, speaker=speaker))
        else:
            self._hear(TimeUp(0, text))

    def _ring(self, which):
        """Mostly by one who may."""
        rings, ringers = self.program.expected.rings, self.program.asked.ringers
        if which < 30 and ringers:
            return Called(1, f"{rings[-1]} {_pick(ringers, which)}")
        return Called(1, _pick(rings, which)) if which < 50 else events.Pressed(1, which % 6)

    def _guests(self):
        return [guest for guest in self.program.desk.seats.guests if guest.connections]

    def _connect(self, name):
        guests = self.program.desk.seats.guests
        self._tokens.append(guests.admit(screen=False, now=math.inf))
        guest = guests.with_token(self._tokens[-1])
        guest.connections = 1
        self._tap(guest, type="join", name=name)
        return guest

    def _tap(self, guest, **message):
        self.program.tap(guest, _READER.validate_python(message))
        if self.program.ended:
            self._start(by_the_flag=True)
