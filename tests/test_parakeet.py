"""The real Parakeet, as the second pass."""

from dataclasses import replace

import pytest
from parts import spoken, timeline

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import RATE, silence, ticks
from voicegame.bench import scenes, trials
from voicegame.bench.figures import bells
from voicegame.listening.events import Spotted, TimeUp, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parakeet_encoder import Encoder
from voicegame.listening.recording import listen_to, overhear
from voicegame.listening.transcript import text_of
from voicegame.locales import language
from voicegame.problem import RecogniserFailed
from voicegame.rules.words import split
from workshop import unseen

ENGLISH = language.load("en")


@pytest.fixture(scope="module")
def parakeet(parakeet_model, whisper):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGAME_MODELS", str(parakeet_model.parent))
        return {code: engines.parakeet(language.load(code), whisper[code]) for code in whisper}


@pytest.fixture
def hear(parakeet):
    return lambda sound, lang="en": listen_to(sound, parakeet[lang], language.load(lang)).ending


def test_the_host_gets_its_words(hear, shared):
    ending = hear(files.read(shared / "speech/en/speechocean762/001030099.flac"))
    assert isinstance(ending, Utterance)
    assert ending.text.endswith("a beautiful hat.")  # Whisper writes no full stop.


@pytest.mark.parametrize(
    ("text", "rings"),
    [
        ("Ja.", True),
        ("Das weißt du doch.", True),
        ("Das ist ja unglaublich.", True),
        ("Neun.", False),
        ("Im Januar.", False),
        ("Das weiß ich noch.", False),
    ],
)
def test_german_slips_ring_wherever_they_come(hear, text, rings):
    assert type(hear(spoken(text, "de+m5"), "de")) is (Spotted if rings else Utterance)


def test_a_lone_german_word_is_read_as_german_without_the_lead_in_showing(parakeet, shared):
    clips = [clip for clip, _ in unseen.row("nine", shared / "speech", None) if clip.text == "drei"]
    read = [parakeet["de"].read_whole(timeline(0.3, files.read(c.path))) for c in clips[:5]]
    assert sum(split(text_of(words)) in (("drei",), ("3",)) for words in read) >= 4


def test_a_sought_word_is_scored_where_another_is_written(parakeet):
    sound = timeline(0.3, spoken("Snow."), 0.1)
    words, spotting = parakeet["en"].reader.begin(sound, ["Snow", "No", "Elephant"]).result()
    assert "Snow" in words[0].rivals and "Elephant" not in words[0].rivals
    assert sum(words[0].rivals.values()) <= 1
    assert spotting.speech > 0.5


def test_a_reading_that_was_given_up_does_not_touch_the_next(parakeet):
    reader, short = parakeet["en"].reader, timeline(0.3, spoken("Maybe tomorrow."), 0.1)
    alone = reader.begin(short, ()).result()
    long = reader.begin(timeline(*[spoken("and then we went to the park")] * 30), ())
    assert reader.begin(short, ()).result() == alone
    assert "terminate" in str(long.exception())


def test_its_failure_is_a_fault_of_the_recogniser(hear, monkeypatch):
    monkeypatch.setattr(Encoder, "__call__", lambda *_: 1 / 0)
    with pytest.raises(RecogniserFailed):
        hear(spoken("Maybe."))


def test_silence_and_an_answer_of_any_length_can_be_read(parakeet, hear):
    assert parakeet["de"].read_whole(silence(ticks(0.1))) == ()
    assert isinstance(hear(silence(1)), TimeUp)
    long = timeline(*[spoken("and then we went to the park")] * 8)
    assert len(long) > 12 * RATE
    assert split(text_of(parakeet["en"].read_whole(long))).count("park") >= 6


def test_a_tables_own_word_rings(parakeet):
    house = replace(ENGLISH, vocabulary=ENGLISH.vocabulary.adjusted(True, ["maybe"]))
    said = (spoken(text) for text in ("Well, maybe tomorrow.", "Nope."))
    assert [type(listen_to(s, parakeet["en"], house).ending) for s in said] == [Spotted, Utterance]


def test_a_menu_takes_its_phrase(parakeet):
    menu = Expectation(3, TurnType.MENU, ("continue", "quit the game"))
    assert (
        overhear(timeline(0.3, spoken("Continue.")), parakeet["en"], ENGLISH, menu).text
        == "continue"
    )


def test_lively_replies_in_homes(parakeet, shared):
    """A small sample. The referee's benchmark gives the figures."""

    def listen(sound, _, lead):
        return listen_to(sound, parakeet["en"], ENGLISH, lead)

    cases = list(unseen.row("lively-home", shared / "speech", None))
    fouls = [case for case in cases if ENGLISH.vocabulary.slip(case[0].text)]
    done = [trials.run([clip], scene, listen)[0] for clip, scene in fouls[::8] + cases[::50]]
    found, false = bells(done, "fouls found"), bells(done, "false bells")
    assert found.hits >= 0.75 * found.of > 0
    assert false.hits <= 0.1 * false.of
    assert all(trial.listened_s > scenes.LEAD / RATE for trial in done)


def test_a_cough_is_no_answer(parakeet, shared):
    bodily = ("coughing", "sniffing", "throat-clearing")
    sounds = [case for case in unseen.vocal_sounds(shared / "speech") if case[0].text in bodily]
    endings = [listen_to(sound, parakeet["en"], ENGLISH, lead).ending for _, sound, lead in sounds]
    assert sum(isinstance(ending, TimeUp) for ending in endings) >= 0.9 * len(endings) > 0
