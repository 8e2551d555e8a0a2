"""The system's own voice, through pyttsx3, whose three drivers each behave in their own way."""

import locale
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import pyttsx3

_WORDS_A_MINUTE = 165

Languages = dict[str, list[str]]
"""Of each voice, by its id."""


class SystemVoice:
    def __init__(self, tags: Sequence[str]) -> None:
        """`tags` name the language, the best first."""
        probe = pyttsx3.Engine()
        languages = _of_sapi() if probe.driver_name == "sapi5" else _of(probe)
        self._voices = _speaking(languages, probe.getProperty("voice"), tags)
        if not self._voices:
            raise LookupError(f"the system has no voice for {tags[-1]!r}")

    def render(self, text: str, path: Path) -> None:
        """A voice may still be listed after it was uninstalled."""
        for voice in self._voices[:-1]:
            with suppress(RuntimeError):
                return _save(voice, text, path)
        return _save(self._voices[-1], text, path)


def _save(voice: str, text: str, path: Path) -> None:
    # An engine that is used twice stays silent on Windows.
    engine = pyttsx3.Engine()
    finished: list[object] = []
    errors: list[Exception] = []
    engine.connect("finished-utterance", lambda **event: finished.append(event))
    engine.connect("error", lambda **event: errors.append(event["exception"]))
    engine.setProperty("voice", voice)
    engine.setProperty("rate", _WORDS_A_MINUTE)
    engine.save_to_file(text, str(path))
    engine.runAndWait()
    # Only eSpeak is still writing by now, and SAPI never says that it has finished a file.
    while engine.driver_name == "espeak" and not finished:
        time.sleep(0.005)  # The parent's time limit ends this wait.
    if errors:
        raise RuntimeError(str(errors[0]))


def _of(engine: Any) -> Languages:
    """macOS may leave out any attribute."""
    voices = engine.getProperty("voices")
    return {str(v.id): [*map(str, filter(None, v.languages))] for v in voices if v.id}


def _of_sapi() -> Languages:
    """pyttsx3 lists none if one voice has several languages, or no age or gender."""
    com = import_module("comtypes.client")  # Only Windows has it.
    voices = com.CreateObject("SAPI.SPVoice").GetVoices()
    return {voice.Id: list(_locales(voice)) for voice in voices}


def _locales(voice: Any) -> Iterator[str]:
    """They are in hexadecimal. "409;9" is American English, and English of any country."""
    with suppress(Exception):  # COM's error for a missing attribute, or a number that is none.
        for number in voice.GetAttribute("Language").split(";"):
            code = int(number, 16)
            in_its_main_country = locale.windows_locale.get(code & 0x3FF | 0x400, "")
            yield locale.windows_locale.get(code, in_its_main_country.partition("_")[0])


def _speaking(languages: Languages, default: str | None, tags: Sequence[str]) -> list[str]:
    def speaks(voice: str, tag: str) -> bool:
        names = (name.lower().replace("_", "-") for name in (*languages[voice], voice))
        return any(re.search(rf"(^|[^a-z-]|tts-ms-){tag}($|[^a-z])", name) for name in names)

    # The user's own choice goes first, and macOS's joke voices last.
    ranked = sorted(languages, key=lambda voice: (voice != default, "compact" not in voice.lower()))
    return list(dict.fromkeys(voice for tag in tags for voice in ranked if speaks(voice, tag)))
