"""The installed models: whether they are there, whole and loadable. Nothing is downloaded."""

from collections.abc import Callable
from pathlib import Path

from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.listening import pace
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.self_test import PASSED
from voicegame.locales.language import Language
from voicegame.models.catalogue import AUTO, PARAKEET, RECOGNISERS, WHISPER, Engine, entries
from voicegame.models.store import SELF_TEST, Store

Load = Callable[[Engine], Recogniser]
"""Loads an installed recogniser as a game does."""

_TOPIC = "Recogniser"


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
    if entry.engine is Engine.VOSK:
        text = f"{name} is installed. Its checksum is that of the zip, which is not kept."
        return Finding(Grade.GOOD, "Model", text)
    if bad := entry.wrong_files(folder):
        text = f"{name} has damaged or missing files: {', '.join(bad)}."
        return Finding(Grade.WARNING, "Model", text, get_it_again(name))
    return Finding(Grade.GOOD, "Model", f"{name} is installed, and its checksums are right.")


def recogniser(
    store: Store, choice: str, language: Language, load: Load, report: Report
) -> Recogniser | None:
    """The one that a game would listen with."""
    first_pass = Engine.WHISPER if choice == Engine.PARAKEET else choice
    engines = RECOGNISERS if choice == AUTO else [Engine(first_pass)]
    there = {engine: folder for engine in engines if (folder := store.installed(engine, language))}
    if not there:
        text = f"No model for {' or '.join(map(str.capitalize, engines))} is installed."
        wanted = f"--lang {language.code}" if choice == AUTO else engines[0].model_for(language)
        report.add(Finding(Grade.PROBLEM, _TOPIC, text, get_it(wanted)))
    working: dict[Engine, Recogniser] = {}
    for engine, folder in there.items():
        last_hope = not working and engine is list(there)[-1]
        grade = Grade.PROBLEM if last_hope else Grade.WARNING
        with report.checking(_TOPIC, get_it_again(folder.name), grade):
            loaded = load(engine)
            if (failure := store.noted(folder.name, SELF_TEST)) not in (None, PASSED):
                text = f"{folder.name} failed its self-test: {failure}."
                advice = 'Set engine = "whisper" in settings.toml.'
                advice += f" {get_it(WHISPER)}" if last_hope else ""
                report.add(Finding(Grade.WARNING, _TOPIC, text, advice))
                if not last_hope:
                    continue
            working[engine] = loaded
            if engine is Engine.VOSK or _keeps_up(engine, loaded, store, report) or choice != AUTO:
                wanted_too = engine is Engine.WHISPER and choice in (AUTO, Engine.PARAKEET)
                if wanted_too and (best := _parakeet(store, choice, language, load, report)):
                    return _chosen(best, "Parakeet, Whisper", language, report)
                return _chosen(loaded, engine.capitalize(), language, report)
    if slow := working.get(Engine.WHISPER):
        return _chosen(slow, "Whisper, which reads only at pauses,", language, report)
    return None


def _parakeet(
    store: Store, choice: str, language: Language, load: Load, report: Report
) -> Recogniser | None:
    named = choice == Engine.PARAKEET
    if not (named or language.speech.letters):
        return None
    if not store.find(PARAKEET):
        if named or pace.promises_parakeet(pace.noted(Engine.WHISPER, store) or 0):
            text = "Parakeet is not installed. It finds many more of the fouls in lively talk."
            report.add(
                Finding(Grade.PROBLEM if named else Grade.NOTE, _TOPIC, text, get_it(PARAKEET))
            )
        return None
    if not (named or pace.has_the_memory_for_parakeet()):
        advice = f"To make room on the disk: voicegame models remove {PARAKEET}"
        report.add(Finding(Grade.NOTE, _TOPIC, "Parakeet needs 4 GB of memory.", advice))
        return None
    with report.checking(_TOPIC, get_it_again(PARAKEET), Grade.PROBLEM if named else Grade.WARNING):
        loaded = load(Engine.PARAKEET)
        return loaded if _keeps_up(Engine.PARAKEET, loaded, store, report) or named else None
    return None


def _keeps_up(engine: Engine, loaded: Recogniser, store: Store, report: Report) -> bool:
    """Measured afresh, which is also what the next game goes by."""
    seconds = pace.measure(engine, loaded, store)
    text = f"{engine.capitalize()} reads a second of sound in {seconds:.2f} seconds here"
    if pace.keeps_up(engine, seconds):
        finding = Finding(Grade.GOOD, "Speed", f"{text}, so this machine keeps up with it.")
    else:
        advice = (
            'Close other programs and run this again, or leave engine = "auto" in settings.toml.'
        )
        finding = Finding(Grade.NOTE, "Speed", f"{text}, which is too slow.", advice)
    report.add(finding.timed(**{f"{engine}_reads_a_second": seconds}))
    return finding.grade is Grade.GOOD


def _chosen(recogniser: Recogniser, name: str, language: Language, report: Report) -> Recogniser:
    text = f"A game listens with {name} and our spotter. The language is {language.name}."
    engine = type(recogniser).__name__
    report.add(Finding(Grade.GOOD, _TOPIC, text).stating(engine=engine, lang=language.code))
    return recogniser
