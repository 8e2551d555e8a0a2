"""The installed models: whether they are there, whole and loadable. Nothing is downloaded."""

from collections.abc import Callable
from pathlib import Path

from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.self_test import PASSED
from voicegame.locales.language import Language
from voicegame.models.catalogue import WHISPER, Kind, entries
from voicegame.models.store import Store, own_name

Load = Callable[[Kind], Recogniser]
"""Loads an installed recogniser as a game does."""

_TOPIC = "Recogniser"


def name_of(kind: Kind, language: Language) -> str:
    speech = language.speech
    return {Kind.VOSK: speech.vosk, Kind.PIPER: speech.piper, Kind.WHISPER: WHISPER}[kind]


def installed(store: Store, kind: Kind, language: Language) -> Path | None:
    return store.find(own_name(kind, language.code), name_of(kind, language))


def get_it(name: str) -> str:
    return f"While online, run: voicegame models download {name}"


def get_it_again(name: str) -> str:
    again = f"While online, run: voicegame models remove {name}, and then: voicegame models"
    return f"{again} download {name}" if name in entries() else f"{again} add FOLDER"


def checksums(folder: Path) -> Finding:
    """Whether damage stops a game shows when the model is loaded."""
    name, entry = folder.name, entries().get(folder.name)
    if not entry:
        return Finding(Grade.GOOD, "Model", f"{name} is installed. Your own have no checksum.")
    if entry.kind is Kind.VOSK:
        text = f"{name} is installed. Its checksum is that of the zip, which is not kept."
        return Finding(Grade.GOOD, "Model", text)
    if bad := entry.wrong_files(folder):
        text = f"{name} has damaged or missing files: {', '.join(bad)}."
        return Finding(Grade.WARNING, "Model", text, get_it_again(name))
    return Finding(Grade.GOOD, "Model", f"{name} is installed, and its checksums are right.")


def recogniser(
    store: Store, engine: str, language: Language, load: Load, report: Report
) -> Recogniser | None:
    """The one that a game would listen with."""
    kinds = [Kind.VOSK, Kind.WHISPER] if engine == "auto" else [Kind(engine)]
    there = {kind: folder for kind in kinds if (folder := installed(store, kind, language))}
    if not there:
        text = f"No model for {' or '.join(kind.capitalize() for kind in kinds)} is installed."
        wanted = f"--lang {language.code}" if engine == "auto" else name_of(kinds[0], language)
        report.add(Finding(Grade.PROBLEM, _TOPIC, text, get_it(wanted)))
    for kind, folder in there.items():
        can_fall_back = kind is Kind.VOSK and Kind.WHISPER in there
        grade = Grade.WARNING if can_fall_back else Grade.PROBLEM
        with report.checking(_TOPIC, get_it_again(folder.name), grade):
            loaded = load(kind)
            if (failure := store.noted(folder.name, "self-test")) not in (None, PASSED):
                text = f"{folder.name} failed its self-test: {failure}."
                advice = 'Set engine = "whisper" in settings.toml.'
                advice += "" if can_fall_back else f" {get_it(WHISPER)}"
                report.add(Finding(Grade.WARNING, _TOPIC, text, advice))
                if can_fall_back:
                    continue
            text = f"{kind.capitalize()} loads. The language is {language.name}."
            report.add(Finding(Grade.GOOD, _TOPIC, text))
            return loaded
    return None
