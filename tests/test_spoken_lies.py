"""Lies that are whispered to the host while the others hum."""

import asyncio

import numpy as np
import pytest
from parts import TYPED, spoken, timeline, voicegame

from tests.random_player.program import CheckedSaves, Program
from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import RATE, VOICE_RATE, rms
from voicegame.cli import games
from voicegame.games.bluff.page import BluffPage
from voicegame.games.bluff.rules.game import LETTERS
from voicegame.games.bluff.views import Lettered
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Signal, Speaker
from voicegame.host.views import Said
from voicegame.listening.events import Called, TimeUp, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.recording import overhear
from voicegame.locales import language
from voicegame.problem import SoundLost
from voicegame.rules.players import Player
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.phones import messages
from voicegame.tables.turns import Turns
from workshop import whispers

DECK = "Question: What is a snib?\nTruth: A knot\nLies: A bell; A cake; A sock\n"
HOUSE_LIES = {"a bell", "a cake", "a sock"}


class Table:
    """Ann is the chef, so Ben and Cem whisper."""

    def __init__(self, home, monkeypatch):
        self._home, self.softly, self.signals = home, [], []
        say = Turns.say

        async def overheard(turns, lines, expected, pace):
            self.softly += lines if expected.private else ()
            await say(turns, lines, expected, pace)

        monkeypatch.setattr("tests.random_player.program.note", print)
        monkeypatch.setattr(Turns, "say", overheard)
        monkeypatch.setattr(Speaker, "signal", lambda _, signal: self.signals.append(signal))
        (home / "deck.txt").write_text(DECK)

    def start(self, devices=("microphone",), mode="spoken", resume=False, phone=""):
        plan = Plan(tuple(map(Player, ["Ann", "Ben", "Cem"])), "bluff", mode)
        saved = CheckedSaves(self._home).unfinished() if resume else None
        options = PlayOptions(plan, 1, decks=(str(self._home / "deck.txt"),), resuming=saved)
        preferences, self.views = Preferences(None, {}, print, games.OPTIONS), []
        self.program = Program(self._home, "en", options, preferences, devices, self._watch)
        self.program.hear()
        if phone:
            guests = self.program.desk.seats.guests
            self.guest = guests.with_token(guests.admit(screen=False, now=0))
            self.guest.connections = 1
            self.tap(type="join", name=phone)
        return self.say()

    def say(self, *texts):
        for text in texts:
            self.program.hear(Utterance(0, text) if text else TimeUp(0))
            self.say()
        while self.program.expected.type is TurnType.ASIDE:
            self.program.hear(TimeUp(0))
        return self

    def tap(self, **message):
        if message["type"] != "join":
            message["round"] = self.program.desk.state_for(self.guest)["round"]["id"]
        self.program.tap(
            self.guest, messages.reader_for(BluffPage.messages).validate_python(message)
        )

    def _watch(self, views, _):
        self.views += views

    @property
    def ballot(self):
        return next((view.answers for view in self.views if isinstance(view, Lettered)), ())

    @property
    def said(self):
        return " ".join(view.text for view in self.views if isinstance(view, Said))

    @property
    def game(self):
        return self.program.saves.last.state

    @property
    def bluffs(self):
        return {self.game.roster[p].name: lie for p, lie in self.game.round.bluffs.items()}

    def letter(self, answer):
        return LETTERS[self.ballot.index(answer)]


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Table(tmp_path, monkeypatch)


def test_a_lie_is_read_back_softly_and_shown_nowhere_before_the_ballot(table):
    table.start().say("Um, a purple walrus.", "Yes.", "A tiny ladder")
    assert table.softly[1] == "a purple walrus. Keep it?"
    assert table.signals == [Signal.BELL]
    desk = table.program.desk
    shown = repr([table.views, desk.public.as_json(), desk.page.public(), desk.for_the_speaker()])
    assert "walrus" not in shown and "ladder" not in shown
    table.say("", "")  # After a second reading, silence keeps it.
    assert {"a purple walrus", "a tiny ladder", "a knot"} < set(table.ballot)
    assert table.signals == [Signal.BELL] * 2


@pytest.mark.parametrize(
    ("said", "lie"),
    [
        (["A wall rush", "No.", "A walrus", "Keep it"], "a walrus"),
        (["A wall rush", "A very purple walrus", "okay"], "a very purple walrus"),
        (["A walrus", "Lamp", "that's right"], "a walrus"),
        (["A knot", "yes", "A walrus", "yes"], "a walrus"),
        (["very " * 20 + "long", "A walrus", "yes"], "a walrus"),
        (["", "A walrus", "yes"], "a walrus"),
        (["I need to go to bed", "yes"], "i need to go to bed"),
        (["What was the question?", "I don't know.", "A walrus", "yes"], "a walrus"),
        (["A walrus", "Can you say that again?", "I didn't hear that", "", ""], "a walrus"),
        (["A wall rush", "No, a walrus", "Yes, that's the one"], "a walrus"),
        (["A wall rush", "No, that's wrong", "A walrus", "yes"], "a walrus"),
        (["A wall rush", "A walrus", "yes"], "a walrus"),
        (["Um", "A walrus", "yes"], "a walrus"),
        (["Yes", "A walrus", "yes"], "a walrus"),
        (["A walrus", "Referee, what is the score?", "yes"], "a walrus"),
        (["", "A wall", "no", "A rush", "no", "A walrus", "yes"], "a walrus"),
    ],
)
def test_they_keep_it_or_say_it_again(table, said, lie):
    assert table.start().say(*said).bluffs == {"Ben": lie}
    assert "truth!" not in table.said


@pytest.mark.parametrize(
    "said", [["House lie"], ["A walrus", "Give me a house lie"], ["A knot", "yes"] * 2]
)
def test_a_house_lie_is_told_to_its_owner_alone(table, said):
    lie = table.start().say(*said).bluffs["Ben"]
    assert lie in HOUSE_LIES and f"Your lie: {lie}" in table.softly and lie not in table.said


def test_the_bell_ends_the_covering_for_a_wish_too(table):
    table.start().say("Referee, pause")
    assert (table.program.menu.menu, table.signals) == ("pause", [Signal.BELL])


def test_nothing_is_taken_for_a_call_while_they_begin_and_cease_to_hum(table):
    table.start().say("A walrus")
    table.program.hear(Utterance(0, "Yes"))
    deaf = []
    while (expected := table.program.expected).type is TurnType.ASIDE:
        deaf.append((expected.seconds > 2, expected.call_for("pause")))
        table.program.hear(TimeUp(0))
    assert deaf == [(True, None), (False, None)] and "Cem" in table.said.rsplit("Ben", 1)[1]


def test_an_empty_table_pauses_and_a_silent_player_gets_a_house_lie(table):
    assert table.start().say("", "").program.menu.menu == "pause"
    table.say("continue", "", "")
    assert table.bluffs["Ben"] in HOUSE_LIES


def test_nobody_votes_for_their_own_lie_and_the_liar_scores(table):
    table.start().say("A walrus", "yes", "A ladder", "yes", "a walrus")
    assert not table.game.round.votes and "Nice try, Ben" in table.said
    table.say(table.letter("a knot"), "a walrus")
    assert table.game.standings == {"Ann": 0, "Ben": 5, "Cem": 0}


def test_a_phone_writes_and_votes_in_secret_beside_those_who_whisper(table):
    table.start(("microphone", "phones"), phone="Cem")
    table.tap(type="bluff", text="A ladder")
    table.say("A walrus", "yes")
    assert table.bluffs == {"Ben": "a walrus", "Cem": "a ladder"}
    table.tap(type="vote", answer=table.ballot.index("a knot"))
    table.say().say("Same as Cem")
    assert len(table.game.round.votes) == 1
    table.say("a ladder")
    assert table.game.standings == {"Ann": 0, "Ben": 0, "Cem": 5}


def test_a_power_cut_keeps_the_lies_and_a_keyboard_can_go_on_with_them(table):
    table.start().say("A walrus", "yes").program.kill()
    assert table.start(resume=True).program.expected.type is TurnType.WHISPER
    table.program.kill()
    assert table.start(("keys",), resume=True).program.expected.type is TurnType.SECRET
    assert table.bluffs == {"Ben": "a walrus"}


def test_two_who_are_left_vote_among_the_house_lies(table):
    setup = table.start().say("Leave the game", "Ben").game.setup
    assert setup.aloud and not setup.spoken


def test_it_needs_three_a_microphone_and_a_voice():
    for flags, cause in [
        (["--players", "Ann,Ben"], "3 to 6 players"),
        (TYPED, "needs a microphone"),
        (["--car"], "needs a microphone"),
    ]:
        done = voicegame("play", "bluff", "--mode", "spoken", *flags)
        assert done.returncode == 2 and cause in done.stderr


def test_a_soft_lie_is_taken_down_whole_amid_humming_and_humming_alone_is_none(whisper):
    expected, english = Expectation(4, TurnType.WHISPER), language.load("en")
    hum = whispers.humming(9, np.random.default_rng(1))
    halves = (whispers.softly(spoken(half)) for half in ("A small house", "for birds"))
    said = timeline(2, next(halves), 0.7, next(halves), 9)[: len(hum)]
    heard = overhear(said + hum, whisper["en"], english, expected)
    assert heard.text.lower().replace(",", "").startswith("a small house for bird")
    assert heard.at == pytest.approx(2 * RATE, abs=0.2 * RATE)
    assert isinstance(overhear(hum, whisper["en"], english, expected), TimeUp)


def test_the_host_is_15_db_softer_and_a_fault_shows_nothing_of_it(steady_piper, tmp_path):
    class Flaky:
        faults = [SoundLost()]  # noqa: RUF012

        async def get_ready(self): ...
        async def open(self, question, expected): ...

        async def next_event(self):
            if self.faults:
                raise self.faults.pop()
            return Called(0, "yes")

        def mend(self, fault):
            return True

    async def level(private):
        loudspeaker = Loudspeaker(mixer := Mixer(VOICE_RATE), voice, Preferences(None, {}, print))
        turns = Turns(loudspeaker, Flaky(), language.load("en"), shown.append)
        await turns.say(["A walrus."], Expectation(0, TurnType.ASIDE, private=private), 1)
        sound = mixer.take(VOICE_RATE)
        await turns.next_event()
        return rms(sound)

    shown = []
    with Voice([Renderer("piper", str(steady_piper))], Cache(tmp_path), pytest.fail) as voice:
        soft, usual = asyncio.run(level(True)), asyncio.run(level(False))
    assert 20 * np.log10(usual / soft) == pytest.approx(15, abs=1)
    assert "Once more" in repr(shown) and "walrus" not in repr(shown)
