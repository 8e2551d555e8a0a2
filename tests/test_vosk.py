"""The real libvosk. The Korean model proves the code path, and nothing about accuracy."""

import platform
import shutil
from dataclasses import replace

import pytest
from parts import spoken, timeline, voicegame

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import RATE, VOICE_RATE, resample, silence
from voicegame.bench.corpus import read_manifest
from voicegame.listening import pace, self_test
from voicegame.listening.events import Spotted, Utterance
from voicegame.listening.recording import listen_to
from voicegame.listening.transcript import text_of
from voicegame.listening.vosk import Vosk
from voicegame.listening.whisper import Whisper
from voicegame.locales import language
from voicegame.models.catalogue import AUTO, WHISPER, Engine
from voicegame.models.store import SELF_TEST
from voicegame.problem import Problem
from voicegame.rules.words import split

VOSK = language.load("en").speech.vosk
YES = ("an22-flrp-b", "an324-mmal-b", "an341-msct-b")
NO = ("an199-mgah-b", "an256-mewl-b", "an277-msmn-b")


@pytest.fixture(scope="module")
def vosk(korean_model):
    return Vosk(korean_model)


@pytest.fixture
def clip(shared):
    return lambda name: files.read(shared / "speech" / "en" / "an4" / f"{name}.flac")


def test_a_choice_needs_a_free_reading_that_is_like_it(vosk, clip):
    for name in YES[2], NO[2]:  # Of the others it is half sure, and Vosk dithers at random.
        said = text_of(vosk.read_whole(clip(name)))
        assert vosk.choose(clip(name), [said, "사과"]) == said


def test_other_talk_is_no_choice_though_the_grammar_alone_takes_it(vosk, shared, monkeypatch):
    talk = [files.read(c.path) for c in read_manifest(shared / "speech" / "en-voices")[:20]]
    talk = [sound[:RATE] for sound in talk]
    phrases = ["계속", "그만", "도움", "다시", "시작", "아이", "어른"]
    assert [vosk.choose(sound, phrases) for sound in talk] == [None] * len(talk)
    monkeypatch.setattr(vosk, "_confirms", lambda *_: True)
    assert any(vosk.choose(sound, phrases) for sound in talk)


def test_words_that_the_model_lacks_do_not_crash_it(vosk):
    assert vosk.choose(spoken("Yes."), ["fortsetzen", "größer", ""]) is None
    assert vosk.choose(spoken("Yes."), []) is None
    assert vosk.choose(silence(16000), ["예스", "unknown"]) is None


def test_the_spotter_rings_even_if_vosk_makes_nothing_of_the_word(vosk, clip):
    endings = [listen_to(clip(name), vosk, language.load("en")).ending for name in (YES[2], NO[2])]
    assert [(type(e), e.text) for e in endings] == [(Spotted, "Yes"), (Spotted, "No")]


def test_a_word_that_vosk_alone_hears_does_not_ring(vosk, clip):
    english, sound = language.load("en"), spoken("Maybe.")
    answer = listen_to(sound, vosk, english).ending
    # Whatever Korean it makes of the word is taken for a "yes" now.
    spellings = dict.fromkeys(split(answer.text), "yes")
    deluded = replace(english, vocabulary=replace(english.vocabulary, spellings=spellings))
    ending = listen_to(sound, vosk, deluded).ending
    assert deluded.vocabulary.slip(answer.text)
    assert (type(ending), ending.understood) == (Utterance, False)


def test_an_utterance_cut_short_leaks_into_no_later_one(vosk, clip):
    for name in YES + NO:
        vosk.transcribe().feed(clip(name))
        assert vosk.transcribe().settle(silence(8000)) == ()


def test_an_answer_goes_on_after_a_pause(vosk, clip):
    transcription = vosk.transcribe()
    first = transcription.settle(timeline(clip(YES[0]), 0.3))
    both = transcription.settle(timeline(clip(NO[0]), 0.3))
    assert text_of(first)
    assert both[: len(first)] == first != both


def test_a_damaged_model_is_named(korean_model, tmp_path):
    shutil.copytree(korean_model / "conf", tmp_path / "conf")
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").write_bytes(b"half a download")
    with pytest.raises(Problem, match="damaged"):
        Vosk(tmp_path)


@pytest.fixture
def auto(whisper_base, korean_model, no_models, monkeypatch, capsys):
    """Installs models on a machine of some speed, and gives what `auto` takes and says."""

    def auto(models, self_tested=self_test.PASSED, slow=False):
        no_models.mkdir()
        for name in models:
            (no_models / name).symlink_to(korean_model if name == VOSK else whisper_base)
        engines.store().note(VOSK, SELF_TEST, self_tested)
        monkeypatch.setattr(pace, "keeps_up", lambda *_: not slow)
        chosen = engines.recogniser(AUTO, language.load("en"))
        return chosen, capsys.readouterr().err

    return auto


def test_auto_takes_whisper_where_the_machine_keeps_up_and_measures_once(auto, monkeypatch):
    chosen, said = auto([WHISPER, VOSK])
    assert (type(chosen), said) == (Whisper, "Listening with Whisper.\n")
    monkeypatch.setattr(pace, "measure", pytest.fail)
    assert isinstance(engines.recogniser(AUTO, language.load("en")), Whisper)
    monkeypatch.setattr(platform, "machine", lambda: "another")
    assert pace.noted(Engine.WHISPER, engines.store()) is None


def test_auto_takes_vosk_on_a_slow_machine(auto):
    chosen, said = auto([WHISPER, VOSK], slow=True)
    assert isinstance(chosen, Vosk)
    assert said.startswith("Listening with Vosk. This machine is too slow")


def test_auto_downloads_nothing_for_a_game_that_vosk_can_host(auto, web_server):
    chosen, said = auto([VOSK])
    assert (type(chosen), said, web_server.requests) == (Vosk, "Listening with Vosk.\n", [])


def test_a_model_that_fails_its_self_test_gives_way_to_whisper(auto):
    chosen, said = auto([WHISPER, VOSK], self_tested=None, slow=True)
    assert "failed its self-test (it found 0 of 6 fouls)" in said
    assert "Whisper, which reads only at pauses" in said
    assert isinstance(listen_to(spoken("Yes."), chosen, language.load("en")).ending, Spotted)
    assert "self-test: it found 0 of 6 fouls" in voicegame("models").stdout


def test_a_slow_machine_asks_the_network_for_vosk_only_once(auto, web_server):
    _, said = auto([WHISPER], slow=True)
    assert "404" in said
    web_server.requests.clear()
    assert isinstance(engines.recogniser(AUTO, language.load("en")), Whisper)
    assert not web_server.requests


@pytest.mark.parametrize(
    ("choose", "failure"),
    [
        (lambda *_, asked: None, "it understood 0 of 6 choices in a menu"),
        (None, "it took 6 of 6 other phrases for choices in a menu"),
    ],
)
def test_the_self_test_covers_menus(whisper, monkeypatch, choose, failure):
    real = whisper["en"].choose

    def gullible(sound, phrases, asked):
        return real(sound, phrases, asked) or phrases[0]

    monkeypatch.setattr(whisper["en"], "choose", choose or gullible)

    def speak(text):
        return resample(spoken(text), RATE, VOICE_RATE)

    assert self_test.failure(whisper["en"], language.load("en"), speak) == failure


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
