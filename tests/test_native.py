"""Libraries that will not load. The messages are those of the real loaders."""

import importlib
import os
import sys

import pytest
from parts import TYPED, spoken, timeline, voicegame

from voicegame import engines, native
from voicegame.listening import pace, self_test, voice_detector
from voicegame.listening.events import Spotted, TimeUp, Utterance
from voicegame.listening.recording import listen_to
from voicegame.listening.waking import Waking
from voicegame.locales import language
from voicegame.models.catalogue import AUTO, WHISPER
from voicegame.models.store import SELF_TEST
from voicegame.problem import Problem
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice

ENGLISH = language.load("en")
NO_LIBATOMIC = OSError(
    "cannot load library 'vosk/libvosk.so': libatomic.so.1: cannot open shared object file"
)
NO_DLL = FileNotFoundError("Could not find module 'ctranslate2.dll' (or one of its dependencies).")
NO_PYD = ImportError(
    "DLL load failed while importing it: Das angegebene Modul wurde nicht gefunden."
)
OLD_X86 = RuntimeError(
    "NumPy was built with baseline optimizations: \n(X86_V2) but your machine doesn't support:"
)
VISUAL_CPP = "Install Microsoft's Visual C++ runtime"


@pytest.fixture
def broken(tmp_path, monkeypatch):
    """Puts a package in front of the real one, here and in children, whose import fails."""

    def broken(package, error):
        (tmp_path / f"{package}.py").write_text(f"raise {error!r}")
        importlib.invalidate_caches()
        users = {
            "vosk": "vosk",
            "ctranslate2": "whisper",
            "onnxruntime": "parakeet parakeet_encoder",
        }
        ours = (f"voicegame.listening.{user}" for user in users.get(package, "").split())
        for module in filter(sys.modules.get, (package, *ours)):
            monkeypatch.delitem(sys.modules, module)

    for engine in ("vosk", "whisper", "parakeet"):
        importlib.import_module(f"voicegame.listening.{engine}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    voice_detector._webrtcvad.cache_clear()
    yield broken
    voice_detector._webrtcvad.cache_clear()
    engines.loaded.cache_clear()


@pytest.fixture
def both_models(whisper_base, korean_model, no_models, monkeypatch):
    no_models.mkdir()
    (no_models / WHISPER).symlink_to(whisper_base)
    (no_models / ENGLISH.speech.vosk).symlink_to(korean_model)
    engines.store().note(ENGLISH.speech.vosk, SELF_TEST, self_test.PASSED)
    monkeypatch.setattr(pace, "noted", lambda *_: 0.1)


def endings(recogniser):
    sounds = spoken("Yes."), spoken("Of course."), timeline(1)
    return [type(listen_to(sound, recogniser, ENGLISH).ending) for sound in sounds]


def test_it_listens_on_without_webrtc_and_says_so_once(whisper, broken, capsys):
    broken("webrtcvad", NO_PYD)
    assert endings(whisper["en"]) == [Spotted, Utterance, TimeUp]
    assert Waking(whisper["en"], ENGLISH).hear(timeline(2, spoken("Let's play!"), 1))
    assert capsys.readouterr().err.count(VISUAL_CPP) == 1


@pytest.mark.parametrize(
    ("choice", "package", "error", "taken", "advice"),
    [
        (AUTO, "ctranslate2", NO_DLL, "Vosk", VISUAL_CPP),
        ("whisper", "ctranslate2", NO_PYD, "Vosk", VISUAL_CPP),
        ("parakeet", "onnxruntime", NO_PYD, "Whisper", VISUAL_CPP),
        (AUTO, "vosk", NO_LIBATOMIC, "Whisper", "apt-get install libatomic1"),
        ("vosk", "vosk", NO_LIBATOMIC, "Whisper", "apt-get install libatomic1"),
    ],
)
def test_a_game_takes_the_other_recogniser(
    both_models, broken, monkeypatch, capsys, choice, package, error, taken, advice
):
    monkeypatch.setattr(pace, "keeps_up", lambda *_: package != "vosk")
    broken(package, error)
    assert type(engines.reloaded(choice, "en")).__name__ == taken
    assert advice in capsys.readouterr().err


def test_nothing_is_downloaded_for_recognisers_that_cannot_load(
    no_models, broken, web_server, capsys
):
    broken("ctranslate2", NO_DLL)
    broken("vosk", NO_LIBATOMIC)
    with pytest.raises(Problem, match=r"Whisper cannot be loaded .* Visual C\+\+"):
        engines.recogniser(AUTO, ENGLISH)
    assert "libatomic1" in capsys.readouterr().err
    assert web_server.requests == []


def test_the_system_speaks_where_onnxruntime_cannot_load(broken, tmp_path):
    broken("onnxruntime", NO_PYD)
    renderers, notices = [Renderer("piper", "any.onnx"), Renderer("system", "en")], []
    with Voice(renderers, Cache(tmp_path), notices.append) as voice:
        assert len(voice.render("Welcome!").result()) > 4000
    assert len(notices) == 1 and VISUAL_CPP in notices[0]


def test_onnxruntime_is_told_not_to_report_home(tmp_path, monkeypatch):
    tell = "import os; raise ValueError(os.environ['ORT_DISABLE_TELEMETRY'])"
    (tmp_path / "onnxruntime.py").write_text(tell)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    with pytest.raises(Problem, match=r"^1$"):
        Renderer("piper", "any.onnx")._try("Welcome!")


@pytest.mark.parametrize(
    ("package", "error", "advice"),
    [
        ("numpy", OLD_X86, "This processor is too old"),
        ("soxr", ImportError("libstdc++.so.6: cannot open"), "apt-get install libstdc++6"),
        ("typer", ImportError("invalid ELF header"), "Install voicegame again"),
    ],
)
def test_a_library_with_no_way_round_it_is_named(broken, package, error, advice):
    broken(package, error)
    done = voicegame(*TYPED, program=[sys.executable, "-m", "voicegame"])
    assert done.returncode == 1
    assert done.stderr.startswith(f"{package} cannot be loaded") and advice in done.stderr


@pytest.mark.parametrize("bug", ["import voicegame.nothing", "open('')", "raise RuntimeError"])
def test_a_bug_of_ours_is_not_blamed_on_a_library(bug):
    with pytest.raises((ImportError, OSError, RuntimeError)) as caught:
        exec(bug, {"__name__": "voicegame.cli"})
    assert native.explained(caught.value) is None
