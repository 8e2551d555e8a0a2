"""pyttsx3's real drivers and the console, over stand-ins for those systems."""

import subprocess
import sys
from types import SimpleNamespace as Thing

import pytest
import pyttsx3
from parts import ROOT, needs

from voicegame.speaking.engines import system
from voicegame.tables.windows_console import WindowsConsole


@pytest.fixture
def with_driver(monkeypatch):
    def with_driver(name, modules):
        for module, stand_in in modules.items():
            monkeypatch.setitem(sys.modules, module, stand_in)
        monkeypatch.setattr(pyttsx3.engine, "default_engine_by_sys_platform", lambda: name)

    yield with_driver
    for name in ("sapi5", "nsss"):
        sys.modules.pop(f"pyttsx3.drivers.{name}", None)


def token(name, **attributes):
    return Thing(Id=name, GetDescription=lambda: name, GetAttribute=attributes.__getitem__)


@pytest.fixture
def sapi(with_driver):
    """Writes the voice's name and the text in place of sound."""
    tokens = [
        token("Zira", Language="409;9", Gender="Female", Age="Adult"),
        token("Bare"),
        token("Uninstalled", Language="407"),
        token("Hedda", Language="C07;7"),
    ]

    class Voice:
        Voice, AudioOutputStream = tokens[0], None

        def GetVoices(self):
            return tokens

        def Speak(self, text):
            if self.Voice.Id == "Uninstalled":
                raise OSError("Class not registered")
            self.AudioOutputStream.file.write(f"{self.Voice.Id}: {text}")

    class Stream:
        def Open(self, name, _):
            self.file = open(name, "w")  # noqa: PTH123, SIM115
            self.close = self.file.close

    classes = {"sapi.spvoice": Voice, "sapi.spfilestream": Stream}
    client = Thing(CreateObject=lambda name: classes[name.lower()](), GetEvents=lambda *_: None)
    modules = {
        "comtypes": Thing(client=client),
        "comtypes.client": client,
        "comtypes.gen": Thing(SpeechLib=Thing(SSFMCreateForWrite=3)),
        "pythoncom": Thing(PumpWaitingMessages=int),
    }
    with_driver("sapi5", modules)


@pytest.mark.parametrize(("tags", "voice"), [(("en-us", "en"), "Zira"), (("de",), "Hedda")])
def test_windows_speaks_line_after_line_whatever_its_other_voices_are(sapi, tmp_path, tags, voice):
    render = system(*tags)
    for text in ("One.", "Two."):
        render(text, tmp_path / "line.wav")
        assert (tmp_path / "line.wav").read_text() == f"{voice}: {text}"


def test_an_error_that_pyttsx3_would_swallow_is_named(sapi, tmp_path):
    with pytest.raises(RuntimeError, match="No such file"):
        system("en")("One.", tmp_path / "nowhere" / "line.wav")


def test_macos_speaks_though_a_voice_lacks_its_attributes(with_driver, tmp_path):
    anna, due, stoppers = "com.apple.voice.compact.de-DE.Anna", [], []
    voices = {
        "nameless": {},
        "joke": {"VoiceIdentifier": "com.apple.eloquence.Grandpa", "VoiceLanguage": "de-DE"},
        "anna": {"VoiceIdentifier": anna, "VoiceLocaleIdentifier": "de_DE"},
    }

    class NSObject:
        alloc = classmethod(lambda cls: cls())

        def init(self):
            return self

        def shouldRun(self):
            return not self.shouldStop

    class Synthesizer(NSObject):
        availableVoices, attributesForVoice_ = voices.keys, voices.get

        def initWithVoice_(self, _):
            return self

        def setDelegate_(self, delegate):
            self.delegate = delegate

        def setVoice_(self, voice):
            self.chosen = voice

        def startSpeakingString_toURL_(self, text, name):
            due.append(lambda: (tmp_path / name).write_text(f"{self.chosen}: {text}"))
            due.append(lambda: self.delegate.speechSynthesizer_didFinishSpeaking_(self, True))

        def __getattr__(self, _):
            return lambda *_: None

    def schedule(_, driver, *__):
        due.append(lambda: driver.onPumpFirst_(None))

    NSObject.addRunLoopStopper_toRunLoop_ = lambda stopper, _: stoppers.append(stopper)
    NSObject.removeRunLoopStopperFromRunLoop_ = lambda _: stoppers.pop()
    loop = Thing(limitDateForMode_=lambda _: None, runMode_beforeDate_=lambda *_: [due.pop(0)()])
    helper = Thing(PyObjCAppHelperRunLoopStopper=NSObject, stopEventLoop=lambda: stoppers[0].stop())
    foundation = Thing(
        NSURL=Thing(fileURLWithPath_=str),
        NSDate=Thing(dateWithTimeIntervalSinceNow_=int),
        NSDefaultRunLoopMode=None,
        NSObject=NSObject,
        NSRunLoop=Thing(currentRunLoop=lambda: loop),
        NSTimer=Thing(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
    )
    modules = {
        "objc": Thing(python_method=lambda method: method, super=super),
        "AppKit": Thing(NSSpeechSynthesizer=Synthesizer),
        "Foundation": foundation,
        "PyObjCTools": Thing(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }
    with_driver("nsss", modules)
    system("de")("Eins.", tmp_path / "line.wav")
    assert (tmp_path / "line.wav").read_text() == f"{anna}: Eins."


class Kernel32:
    def __init__(self, mode, *reads):
        self.mode, self._reads = mode, list(reads)
        self.GetStdHandle = lambda _: 8

    def GetConsoleMode(self, _, mode):
        mode[0] = self.mode or 0
        return self.mode is not None

    def SetConsoleMode(self, _, mode):
        self.mode = mode

    def ReadConsoleW(self, _, units, __, count, ___):
        units.raw = data = self._reads.pop(0).encode("utf-16-le", "surrogatepass")
        count[0] = len(data) // 2
        return True


def test_the_console_gives_letters_whole_and_leaves_ctrl_c_to_windows():
    kernel32 = Kernel32(0x3F6, "voil", "à", "H", "", "\ud83e", "\udd84\r", "!\x1a?")
    console = WindowsConsole(kernel32)
    with console.key_by_key():
        assert kernel32.mode == 0x1F1  # No lines, echo or escape codes. Ctrl-C is a signal.
        assert list(console.key_presses()) == list("voilàH🦄\r!")
    assert kernel32.mode == 0x3F6
    assert WindowsConsole(Kernel32(None)).mode() is None


@pytest.mark.parametrize("autocrlf", ["true", "input"])
def test_each_script_is_checked_out_with_the_line_ends_that_it_needs(tmp_path, autocrlf):
    names = (".gitattributes", "play", "play.cmd")
    for name in names:
        (tmp_path / name).write_text((ROOT / name).read_text())
    git = [needs("git"), "-c", f"core.autocrlf={autocrlf}"]
    for words in (["init"], ["add", *names], ["checkout-index", "--all", "--prefix=clone/"]):
        subprocess.run([*git, *words], cwd=tmp_path, check=True, capture_output=True)
    script, batch = ((tmp_path / "clone" / name).read_bytes() for name in names[1:])
    assert b"\r" not in script and batch.count(b"\r\n") == batch.count(b"\n") > 0
