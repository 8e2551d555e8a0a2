"""The decision alone, with the shipped weights and no sound."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicegame.listening.decision import SetUp, decide, weights_for
from voicegame.listening.evidence import Evidence, Heard, Stage
from voicegame.listening.spotter import Spotting
from voicegame.listening.transcript import Word
from voicegame.listening.witness import Witness
from voicegame.locales import language

ENGLISH, GERMAN = language.load("en"), language.load("de")
READERS = (SetUp.PLAIN, SetUp.WHISPER, SetUp.PARAKEET)
CHANCES = st.floats(0, 1)


def evidence(text, spoken_in=ENGLISH, sure=1.0, heard=0.0, stage=Stage.PAUSE):
    read = Witness(spoken_in).read(tuple(Word(word, sure) for word in text.split()))
    sound = Heard(0.99, heard, read.word)
    return Evidence(stage, " " not in text, 1, sound, read, sound, read)


def rings(evidence, set_up):
    return decide(evidence, weights_for(set_up)).is_foul


@pytest.mark.parametrize("set_up", READERS)
@pytest.mark.parametrize(
    ("text", "spoken_in"),
    [("No way", ENGLISH), ("I have no idea", ENGLISH), ("Das weißt du doch", GERMAN)],
)
def test_a_word_that_is_sure_rings_in_a_sentence_that_our_networks_were_deaf_to(
    set_up, text, spoken_in
):
    assert rings(evidence(text, spoken_in), set_up)
    assert not rings(evidence(text, spoken_in, sure=0.05), set_up)


@pytest.mark.parametrize("set_up", READERS)
def test_a_tables_own_word_rings_by_the_reading_alone(set_up):
    house = replace(ENGLISH, vocabulary=ENGLISH.vocabulary.adjusted(False, ["maybe", "of course"]))
    for text in ("Maybe", "Well of course I do"):
        assert rings(evidence(text, house, sure=0.9), set_up)
        assert not rings(evidence(text, sure=0.9), set_up)


@given(st.sampled_from(SetUp), st.sampled_from(Stage), CHANCES, CHANCES)
def test_every_word_and_language_is_trusted_alike(set_up, stage, sure, heard):
    ways = [("Well yes", ENGLISH), ("Well nope", ENGLISH), ("Aber doch", GERMAN)]
    each = (evidence(text, spoken_in, sure, heard, stage) for text, spoken_in in ways)
    assert len({decide(one, weights_for(set_up)).suspicion for one in each}) == 1


@given(st.sampled_from(SetUp), st.sampled_from(Stage), st.lists(CHANCES, min_size=4, max_size=4))
def test_more_evidence_never_makes_it_less_suspicious(set_up, stage, chances):
    sure, heard = sorted(chances[:2]), sorted(chances[2:])
    for text in ("No", "No way"):
        less, more = (evidence(text, ENGLISH, sure[n], heard[n], stage) for n in (0, 1))
        suspicions = [decide(one, weights_for(set_up)).suspicion for one in (less, more)]
        assert suspicions == sorted(suspicions)


@pytest.mark.parametrize("set_up", SetUp)
def test_what_is_no_speech_is_no_foul(set_up):
    bark = Heard(speech=0, foul=1, word="no")
    decision = decide(Evidence(Stage.PAUSE, True, 0, bark, head=bark), weights_for(set_up))
    assert (decision.is_speech, decision.is_foul) == (False, False)


def test_a_forbidden_word_counts_though_another_was_written_and_its_own_spelling_only_once():
    witness = Witness(ENGLISH)
    doubtful = witness.read((Word("Now", 0.5, {"No": 0.3, "no": 0.1, "Go": 0.1}),))
    assert (doubtful.word, doubtful.foul, doubtful.written) == ("no", pytest.approx(0.4), 0)
    assert witness.read((Word("No,", 0.4, {"No": 0.4}),)).written == 0.4


def test_english_nine_is_nein_and_neun_is_not():
    witness = Witness(GERMAN)
    nine = witness.read((Word("Nine.", 0.5, {"Nine": 0.5, "Nein": 0.25}),))
    assert (nine.word, nine.written) == ("nein", 0.75)
    assert witness.read((Word("Neun", 0.9),)).foul == 0


def test_only_the_sounds_that_a_table_forbids_are_evidence():
    strict = replace(ENGLISH, vocabulary=ENGLISH.vocabulary.adjusted(True, []))
    spotting = Spotting(1, {"nope": 0.7, "no": 0.2, "doch": 0.1})
    assert Witness(ENGLISH).heard(spotting) == Heard(1, pytest.approx(0.9), "nope")
    assert Witness(strict).heard(spotting) == Heard(1, 0.2, "no")
