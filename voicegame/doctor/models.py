"""The installed models: whether they are there, whole and loadable. Nothing is downloaded."""

from collections.abc import Callable
from pathlib import Path

from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.listening import pace
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.self_test import OUTDATED, PASSED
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
    kinds = [Kind.WHISPER, Kind.VOSK] if engine == "auto" else [Kind(engine)]
    there = {kind: folder for kind in kinds if (folder := installed(store, kind, language))}
    if not there:
        text = f"No model for {' or '.join(kind.capitalize() for kind in kinds)} is installed."
        wanted = f"--lang {language.code}" if engine == "auto" else name_of(kinds[0], language)
        report.add(Finding(Grade.PROBLEM, _TOPIC, text, get_it(wanted)))
    working: dict[Kind, Recogniser] = {}
    for kind, folder in there.items():
        last_hope = not working and kind is list(there)[-1]
        grade = Grade.PROBLEM if last_hope else Grade.WARNING
        with report.checking(_TOPIC, get_it_again(folder.name), grade):
            loaded = load(kind)
            if (failure := store.noted(folder.name, "self-test")) not in (None, PASSED, OUTDATED):
                text = f"{folder.name} failed its self-test: {failure}."
                advice = 'Set engine = "whisper" in settings.toml.'
                advice += f" {get_it(WHISPER)}" if last_hope else ""
                report.add(Finding(Grade.WARNING, _TOPIC, text, advice))
                if not last_hope:
                    continue
            working[kind] = loaded
            if kind is Kind.VOSK or _keeps_up(loaded, store, report) or engine != "auto":
                return _chosen(loaded, kind.capitalize(), language, report)
    if slow := working.get(Kind.WHISPER):
        return _chosen(slow, "Whisper, which reads only at pauses,", language, report)
    return None


def _keeps_up(whisper: Recogniser, store: Store, report: Report) -> bool:
    """Measured afresh, which is also what the next game goes by."""
    seconds = pace.measure(whisper, store)
    text = f"Whisper reads a second of sound in {seconds:.2f} seconds here"
    if seconds <= pace.KEEPS_UP_S:
        report.add(Finding(Grade.GOOD, "Speed", f"{text}, so this machine keeps up with it."))
        return True
    advice = 'Close other programs and run this again, or leave engine = "auto" in settings.toml.'
    report.add(Finding(Grade.NOTE, "Speed", f"{text}, which is too slow.", advice))
    return False


def _chosen(recogniser: Recogniser, name: str, language: Language, report: Report) -> Recogniser:
    text = f"A game listens with {name} and our spotter. The language is {language.name}."
    report.add(Finding(Grade.GOOD, _TOPIC, text))
    return recogniser
