"""One language's words, sentences and models."""

import locale
import os
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from voicegame.problem import Problem
from voicegame.rules.bluff.ballot import Ballot
from voicegame.rules.bluff.wording import Wording
from voicegame.rules.words import Vocabulary

_FOLDER = Path(__file__).parent
_FALLBACK = "en"

Texts = tuple[str, ...]


@dataclass(frozen=True)
class Speech:
    vosk: str
    piper: str
    system_voices: Texts
    phantoms: Texts
    laughter: Texts
    misheard: Mapping[str, str]
    sounds: Mapping[str, Texts]
    test_fouls: Texts
    test_near_misses: Texts


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    animals: Texts
    faces: Texts
    vocabulary: Vocabulary
    ballot: Ballot
    choices: Mapping[str, Texts]
    speech: Speech
    demo: Mapping[str, Texts]
    lines: Mapping[str, Texts]
    screen: Mapping[str, str]
    phone: Mapping[str, str]


def codes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def load(code: str) -> Language:
    if code not in codes():
        raise Problem(f"The language {code!r} is not known. Choose from: {', '.join(codes())}.")
    data = _frozen(tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8")))
    words, votes = data.pop("words"), data.pop("votes")
    wording = Wording(votes.pop("articles"), votes.pop("small_words"), votes.pop("endings"))
    return Language(
        code=code,
        vocabulary=Vocabulary(**words),
        ballot=Ballot(wording, **votes),
        speech=Speech(**data.pop("speech")),
        **data,
    )


def of_the_system() -> str:
    """The first of the user's languages that we speak."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    wishes = os.environ.get("LANGUAGE", "").split(":")
    wishes.append(next(filter(None, names), None) or _desktop_locale())
    return next((wish[:2] for wish in wishes if wish[:2] in codes()), _FALLBACK)


def _desktop_locale() -> str:
    if sys.platform == "darwin":
        asked = subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True)
        return asked.stdout.decode(errors="replace")
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return locale.getlocale()[0] or ""


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(inner) for key, inner in value.items()}
    return tuple(value) if isinstance(value, list) else value
