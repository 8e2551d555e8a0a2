"""One language's words, sentences and models."""

import locale
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import babel
import babel.localedata

from voicegame.locales.impersonal import Impersonal
from voicegame.problem import Problem
from voicegame.rules.words import Vocabulary

FOLDER = Path(__file__).parent
_FALLBACK = "en"
_SECTIONS = ("choices", "lines", "screen", "phone")
_SPOKEN = {"choices", "lines", "demo"}
_PLURAL_FORM = re.compile("_(zero|one|two|few|many)$")

Texts = tuple[str, ...]


@dataclass(frozen=True)
class Asking:
    """The words that tell whether a question rises at its end. `en.toml` explains each."""

    open: Texts = ()
    lead_ins: Texts = ()
    verbs: Texts = ()
    alternatives: Texts = ()
    tags: Texts = ()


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
    only_heard: Texts = ()
    signs: Mapping[str, str] = field(default_factory=dict)
    letters: str = ""
    """Those that Parakeet may write. With none, it is not used for this language."""
    asking: Asking = Asking()


@dataclass(frozen=True)
class Talk:
    """How people point at a choice or a person, and say how old they are."""

    ordinals: tuple[Texts, ...]
    middle: Texts
    last: Texts
    nicknames: Mapping[str, Texts]
    """Of the animals."""
    numbers: Texts
    """From 0 to 19."""
    tens: Texts
    compound: str
    grown_ups: Texts
    selves: Texts
    others: Texts
    host: Texts = ()
    """Its name, and what else people and recognisers make of it."""
    hails: Texts = ()
    """What may come before it."""
    also_answers: Texts = ()
    """Listed phrases that are a guess like any other, in place of an answer."""
    the_other: Texts = ()
    """Of two games."""


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    animals: Texts
    kinds: Texts
    """The animals in English, as their drawings are named."""
    vocabulary: Vocabulary
    choices: Mapping[str, Texts]
    talk: Talk
    speech: Speech
    demo: Mapping[str, Texts]
    lines: Mapping[str, Texts]
    screen: Mapping[str, str]
    phone: Mapping[str, str]

    def with_words(self, folder: Path) -> "Language":
        """Those of one game."""
        more = words_in(folder, self.code)
        return replace(self, **{part: getattr(self, part) | more[part] for part in _SECTIONS})

    def phrases(self, *names: str) -> dict[str, Texts]:
        """The listed ways to say each command or choice."""
        return {name: self.vocabulary.commands.get(name) or self.choices[name] for name in names}

    def is_only_heard(self, text: str) -> bool:
        """Whether it is a recogniser's spelling of a call, which nobody would type for one."""
        return self.vocabulary.bare(text) in map(self.vocabulary.bare, self.speech.only_heard)

    def plural_form(self, count: int) -> str:
        """One of CLDR's: zero, one, two, few, many or other."""
        return _locale(self.code).plural_form(count)


def codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def load(code: str) -> Language:
    if code not in codes():
        raise Problem(f"The language {code!r} is not known. Choose from: {', '.join(codes())}.")
    words = words_in(FOLDER, code)
    return Language(
        code=code,
        vocabulary=Vocabulary(**words["words"]),
        talk=Talk(**words["talk"]),
        speech=Speech(**words["speech"] | {"asking": Asking(**words["speech"].get("asking", {}))}),
        **{part: words[part] for part in ("name", "animals", "kinds", "demo", *_SECTIONS)},
    )


@cache
def words_in(folder: Path, code: str) -> dict[str, Any]:
    """What has not been translated yet is English."""
    path = folder / f"{code}.toml"
    own = frozen(tomllib.loads(path.read_text("utf-8"))) if path.exists() else {}
    english = {} if code == _FALLBACK else words_in(folder, _FALLBACK)
    for part in _SECTIONS:
        has, spare = own.get(part, {}), english.get(part, {})
        own[part] = {k: v for k, v in spare.items() if _PLURAL_FORM.sub("", k) not in has} | has
    for part in _SPOKEN & own.keys():
        own[part] = {key: tuple(map(Impersonal, ways)) for key, ways in own[part].items()}
    return english | own


def names_of(code: str, spoken: str) -> Texts:
    """What a language is called in the one that is `spoken`, and what it calls itself."""
    own = words_in(FOLDER, code)["name"]
    return tuple(map(Impersonal, dict.fromkeys([_locale(spoken).languages.get(code, own), own])))


@cache
def _locale(code: str) -> babel.Locale:
    return babel.Locale(code if babel.localedata.exists(code) else _FALLBACK)


def of_the_system() -> str:
    """The first of the user's languages that we speak."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    wishes = os.environ.get("LANGUAGE", "").split(":")
    wishes.append(next(filter(None, names), None) or _desktop_locale())
    spoken = (re.split(r"[\W_]", wish)[0] for wish in wishes)
    return next((code for code in spoken if code in codes()), _FALLBACK)


def _desktop_locale() -> str:
    if sys.platform == "darwin":
        asked = subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True)
        return asked.stdout.decode(errors="replace")
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return locale.getlocale()[0] or ""


def frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: frozen(inner) for key, inner in value.items()}
    return tuple(map(frozen, value)) if isinstance(value, list) else value
