"""The real libvosk. The Korean model proves the code path, and nothing about accuracy."""

import shutil
from dataclasses import replace

import pytest
from parts import spoken, timeline, voicegame

from voicegame.audio import files
from voicegame.audio.samples import silence
from voicegame.cli import engines
from voicegame.listening import self_test
from voicegame.listening.events import Spotted, Utterance
from voicegame.listening.recogniser import Word, text_of
from voicegame.listening.recording import listen_to
from voicegame.listening.spotter import Spotter
from voicegame.listening.vosk import Vosk
from voicegame.locales import language
from voicegame.problem import Problem
from voicegame.rules.words import split

YES = ("an22-flrp-b", "an324-mmal-b", "an341-msct-b")
NO = ("an199-mgah-b", "an256-mewl-b", "an277-msmn-b")


@pytest.fixture(scope="module")
def vosk(korean_model):
    return Vosk(korean_model)


@pytest.fixture
def clip(shared):
    return lambda name: files.read(shared / "speech" / "en" / "an4" / f"{name}.flac")


def test_a_grammar_chooses_among_phrases(vosk, clip):
    chosen = [vosk.choose(clip(name), ["예스", "노", "야"]) for name in YES + NO]
    assert chosen == ["예스"] * 3 + ["노"] * 3


def test_words_that_the_model_lacks_do_not_crash_it(vosk):
    assert vosk.choose(spoken("Yes."), ["fortsetzen", "größer", ""]) is None
    assert vosk.choose(spoken("Yes."), []) is None
    assert vosk.choose(silence(16000), ["예스", "unknown"]) is None


def test_a_streamed_word_rings(vosk, clip):
    english = language.load("en")
    for name in YES[2], NO[2]:  # Of the others it is half sure, and Vosk dithers at random.
        answer = listen_to(clip(name), vosk, english).ending
        assert isinstance(answer, Utterance)
        # Whatever Korean word the model makes of it is forbidden now.
        strict = replace(english.vocabulary, forbidden=split(answer.text))
        foul = listen_to(clip(name), vosk, replace(english, vocabulary=strict)).ending
        assert isinstance(foul, Spotted)
        assert foul.at < answer.at


def test_an_utterance_cut_short_leaks_into_no_later_one(vosk, clip):
    for name in YES + NO:
        vosk.transcribe().feed(clip(name))
        later = vosk.transcribe()
        later.feed(silence(8000))
        assert later.settle() == ()


def test_an_answer_goes_on_after_a_pause(vosk, clip):
    transcription = vosk.transcribe()
    transcription.feed(timeline(clip(YES[0]), 0.3))
    first = transcription.settle()
    transcription.feed(timeline(clip(NO[0]), 0.3))
    both = transcription.settle()
    assert text_of(first)
    assert both[: len(first)] == first != both


def test_a_partial_word_must_stand_before_it_rings():
    def rings(*partials):
        spotter = Spotter(language.load("en").vocabulary, Vosk.settling)
        steps = enumerate(partials)
        return [spotter.early((Word(text),), n * Vosk.settling // 2) for n, text in steps]

    assert rings("no", "no", "no") == [False, False, True]
    assert not any(rings("no", "no", "nobody", "nobody"))
    assert not any(rings("no", "know", "no", "no"))


def test_a_damaged_model_is_named(korean_model, tmp_path):
    shutil.copytree(korean_model / "conf", tmp_path / "conf")
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").write_bytes(b"half a download")
    with pytest.raises(Problem, match="damaged"):
        Vosk(tmp_path)


def test_a_model_that_fails_its_self_test_gives_way_to_whisper(
    whisper_base, korean_model, no_models, tmp_path
):
    assert voicegame("models", "add", korean_model, "--lang", "en").returncode == 0
    (no_models / "whisper-base").symlink_to(whisper_base)
    files.write(tmp_path / "yes.wav", spoken("Yes."), 16000)
    done = voicegame("judge", "--lang", "en", tmp_path / "yes.wav")
    assert done.stderr.splitlines() == [
        "Listening with Whisper: the Vosk model failed its self-test (it found 0 of 6 fouls)."
    ]
    assert "\tword\t" in done.stdout
    assert "self-test: it found 0 of 6 fouls" in voicegame("models").stdout


def test_a_model_that_passed_its_self_test_is_the_default(korean_model, no_models, capsys):
    no_models.mkdir()
    (no_models / "vosk-model-small-en-us-0.15").symlink_to(korean_model)
    engines.store().note("vosk-model-small-en-us-0.15", "self-test", "passed")
    assert isinstance(engines.recogniser(engines.Engine.AUTO, language.load("en")), Vosk)
    assert capsys.readouterr().err == "Listening with Vosk.\n"


def passes_the_self_test(recogniser, spoken_in):
    with engines.voice(spoken_in, fetch=False) as voice:
        return not self_test.failure(recogniser, spoken_in, lambda t: voice.render(t).result())


@pytest.mark.parametrize("lang", language.codes())
def test_a_good_recogniser_passes_the_self_test(whisper, lang):
    assert passes_the_self_test(whisper[lang], language.load(lang))


@pytest.fixture(params=language.codes())
def installed(request):
    spoken_in = language.load(request.param)
    if not (folder := engines.store().find(spoken_in.speech.vosk)):
        pytest.skip(f"needs Vosk: voicegame models download {spoken_in.speech.vosk}")
    return Vosk(folder), spoken_in


def test_an_installed_model_passes_the_self_test(installed):
    assert passes_the_self_test(*installed)


def test_an_installed_model_knows_the_main_words(installed):
    vosk, spoken_in = installed
    ways = (*spoken_in.choices.values(), *spoken_in.vocabulary.commands.values())
    phrases = (*spoken_in.vocabulary.strict, *spoken_in.animals, *(way[0] for way in ways))
    assert [word for phrase in phrases for word in phrase.split() if not vosk.knows(word)] == []
