"""Who spoke: real voices that nothing was trained on, through the real listening code."""

import numpy as np
import pytest
from parts import json_lines, timeline, voicegame

from voicegame.audio import files
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, loud_span, silence, ticks
from voicegame.bench.corpus import Part, read_manifest
from voicegame.cli.evening import host_at
from voicegame.games.yes_no.views import Ruled
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Reseated, Said
from voicegame.listening.events import Ending, OtherVoice, Spotted, TimeUp, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import NoRecogniser
from voicegame.listening.voice_folder import speech_in
from voicegame.listening.voices import Voices
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.storage.settings import Preferences
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns

ANN, BEN, STRANGER = "an4-fnsv", "an4-mskh", "an4-mjes"
ANN_IS_ASKED = {"speaker": "Ann", "bystanders": ("Ben",)}


@pytest.fixture(scope="module")
def clips(shared):
    listed = read_manifest(shared / "speech" / "en-voices")
    return [clip for clip in listed if clip.part is Part.TUNE]


@pytest.fixture(scope="module")
def says(clips):
    def says(speaker, text):
        sound = files.read(next(c.path for c in clips if (c.speaker, c.text) == (speaker, text)))
        start, end = loud_span(sound, 35)
        return sound[max(0, start - ticks(0.05)) : end + ticks(0.05)]

    return says


@pytest.fixture(scope="module")
def talk(clips):
    return lambda name: [files.read(c.path) for c in clips if c.speaker == name and " " in c.text]


@pytest.fixture
def voices(talk):
    voices = Voices()
    for name, speaker in ("Ann", ANN), ("Ben", BEN):
        voices.learn(name, speech_in(np.concatenate(talk(speaker)[1:4])))
    return voices


@pytest.fixture
def turn(whisper):
    def turn(voices, *parts, **expected):
        listener = Listener(whisper["en"], language.load("en"), voices=voices)
        listener.expect(range(0), Expectation(3, **(ANN_IS_ASKED | expected)))
        sound = timeline(*parts, 4.5)
        return listener.feed(Block(sound, silence(len(sound))))[-1]

    return turn


def test_the_answerers_own_word_rings_and_names_them(turn, voices, says):
    ending = turn(voices, 0.4, says(ANN, "no"))
    assert (type(ending), ending.speaker) == (Spotted, "Ann")


def test_anothers_word_restarts_the_clock_and_the_question_comes_again_once(turn, voices, says):
    word = says(BEN, "yes")
    ending = turn(voices, 1, word)
    assert (type(ending), ending.speaker) == (OtherVoice, "Ben")
    assert ending.at == pytest.approx(ticks(4) + len(word), abs=ticks(0.3))
    assert isinstance(turn(voices, 1, word, asked_again=True), TimeUp)


@pytest.mark.parametrize("kind", [TurnType.ANSWER, TurnType.RACE])
@pytest.mark.parametrize("first", [True, False])
def test_anothers_word_is_no_part_of_the_answer(turn, voices, says, talk, kind, first):
    answer = talk(ANN)[0]
    parts = [says(BEN, "yes"), 0.4, answer[slice(*loud_span(answer, 35))]]
    ending = turn(voices, 0.3, *(parts if first else parts[::-1]), type=kind)
    assert (type(ending), ending.speaker) == (Utterance, "Ann")
    assert ending.text and "yes" not in ending.text.lower()


def test_the_answerers_word_after_anothers_rings(turn, voices, says):
    assert turn(voices, 0.3, says(BEN, "yes"), 0.4, says(ANN, "no")).text == "No"


def test_a_foul_in_a_doubtful_voice_rings_unless_the_answerer_speaks_up(turn, voices, says, talk):
    voices.forget("Ann")
    word, answer = says(BEN, "yes"), talk(ANN)[0]
    alone = turn(voices, 0.3, word)
    assert isinstance(alone, Spotted)
    assert alone.at == pytest.approx(ticks(1.5) + len(word), abs=ticks(0.2))
    assert isinstance(
        turn(voices, 0.3, word, 0.4, answer[slice(*loud_span(answer, 35))]), Utterance
    )


def test_anyone_may_give_a_command(turn, voices, says):
    ending = turn(voices, 0.3, says(ANN, "repeat"), speaker="Ben", bystanders=("Ann",))
    assert (type(ending), ending.text.lower(), ending.speaker) == (Utterance, "repeat", "Ann")


def test_a_television_is_no_answer_and_does_not_keep_the_turn_open(turn, voices, talk):
    programme = [part for sound in talk(STRANGER) for part in (0.1 * sound, 0.3)]
    ending = turn(voices, *programme, *programme)
    assert isinstance(ending, OtherVoice)
    assert ending.at < ticks(14) < len(timeline(*programme, *programme))


def test_voices_that_are_unknown_or_too_alike_are_the_answerers(turn, says, talk):
    assert isinstance(turn(Voices(), 0.3, says(BEN, "yes")), Spotted)
    twins = Voices()
    twins.learn("Ann", speech_in(np.concatenate(talk(BEN)[:3])))
    twins.learn("Ben", speech_in(np.concatenate([*talk(BEN)[3:], says(BEN, "yes")])))
    assert isinstance(turn(twins, 0.3, says(BEN, "yes")), Spotted)


def test_voices_are_learnt_from_the_answers_alone(turn, says, talk):
    voices = Voices()
    for name, speaker in ("Ann", ANN), ("Ben", BEN):
        for answer in talk(speaker)[:3]:
            assert isinstance(turn(voices, answer, speaker=name, bystanders=()), Ending)
    assert isinstance(turn(voices, 0.3, says(BEN, "yes")), OtherVoice)


def test_whoever_joins_under_a_used_name_starts_afresh(turn, voices, says):
    turn(voices, 0.3, says(BEN, "yes"), type=TurnType.MENU, calls=("yes", "no"))
    assert not voices.knows("Ann")
    assert voices.knows("Ben")


def test_a_learnt_voice_follows_its_player_to_a_new_name(voices, says):
    english, room = language.load("en"), PretendRoom()
    ear = Microphone(room, Listener(NoRecogniser(), english, voices=voices), print)
    table = LocalTable(None, Turns(None, ear, english, print), print)
    table.show(Reseated((Player("Anna"), Player("Ben")), renamed=("Ann", "Anna")))
    assert voices.identify(says(ANN, "no"), ["Anna", "Ben"]) == "Anna"
    assert not voices.knows("Ann")


@pytest.fixture
def folder(tmp_path, talk):
    for name, speaker in ("Zo\u0308e", ANN), ("Ben", BEN):
        (tmp_path / "voices" / name).mkdir(parents=True)
        for number, sound in enumerate(talk(speaker)[:3]):
            files.write(tmp_path / "voices" / name / f"{number}.flac", sound, RATE)
        (tmp_path / "voices" / name / ".DS_Store").write_text("junk")
    (tmp_path / "voices" / "Ben" / "Thumbs.db").write_text("junk")
    return tmp_path / "voices"


def test_judge_knows_the_table(whisper_base, folder, says, tmp_path):
    paths = [tmp_path / "own.wav", tmp_path / "other.wav"]
    for path, said in zip(paths, [says(ANN, "no"), says(BEN, "yes")], strict=True):
        files.write(path, said, RATE)
    table = ["--voices", folder, "--answerer", "zöe"]
    done = voicegame("judge", "--lang", "en", "--engine", "whisper", "--json", *table, *paths)
    rulings = [(line["verdict"], line["speaker"]) for line in json_lines(done.stdout)]
    assert (done.returncode, rulings) == (0, [("word", "Zo\u0308e"), ("clean", "Ben")])
    assert "Thumbs.db" in done.stderr and ".DS_Store" not in done.stderr


def test_a_wrong_table_is_named(folder):
    for table, status, cause in [
        (["--voices", folder], 2, "together"),
        (["--voices", folder, "--answerer", "Cem"], 1, "Choose from: Ben"),
        (["--voices", folder / "Ben", "--answerer", "Ben"], 1, "for each player"),
        (["--voices", folder / "lost", "--answerer", "Ben"], 1, "No such file"),
    ]:
        done = voicegame("judge", *table, "answer.wav")
        assert (done.returncode, cause in done.stderr) == (status, True)


def test_the_host_asks_again_and_tells_of_a_soft_microphone():
    faint = np.random.default_rng(0).normal(0, 1e-3, RATE).astype("f")
    replies = [OtherVoice(0, "Yes"), *(Utterance(0, text, sound=faint) for text in "XYZ")]
    asked, seen = [], []

    class Script:
        async def say(self, lines, expected, pace):
            self.wanted = expected.wants_answer
            asked.extend([(*lines, expected.asked_again)] * self.wanted)

        async def next_event(self):
            if self.wanted and not replies:
                raise PlayersLeft
            return replies.pop(0) if self.wanted else TimeUp(0)

    english, table = language.load("en"), LocalTable(None, Script(), seen.append)
    options = PlayOptions(Plan((Player("Ann"), Player("Ben"))), seed=1)
    host_at(table, english, Preferences(None, {}, pytest.fail), options)
    assert asked[:2] == [(asked[0][0], False), (asked[0][0], True)] != asked[2:4]
    assert [view.verdict for view in seen if isinstance(view, Ruled)] == ["clean"] * 3
    assert seen.count(Said(english.lines["too_soft"][0])) == 1
