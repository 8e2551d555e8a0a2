"""Finds, fetches and loads the recogniser and the voice."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from voicegame import folders, native
from voicegame.listening import pace, self_test
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.locales.language import load as load_language
from voicegame.models import packages
from voicegame.models.catalogue import AUTO, PARAKEET, RECOGNISERS, Engine, entries
from voicegame.models.store import SELF_TEST, Store, adapter_for
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice


def store() -> Store:
    return Store(folders.models())


@lru_cache(maxsize=1)
def loaded(choice: str, code: str) -> Recogniser:
    """The same one from evening to evening. The other engine is better than no game."""
    try:
        return recogniser(choice, load_language(code))
    except native.WontLoad as problem:
        if choice == AUTO:
            raise
        if choice == Engine.PARAKEET:
            notify(f"Trying without Parakeet. {problem}")
            return loaded(Engine.WHISPER, code)
        other = next(engine for engine in RECOGNISERS if engine != choice)
        notify(f"Trying {other.capitalize()} instead. {problem}")
        return recogniser(other, load_language(code))


def reloaded(choice: str, code: str) -> Recogniser:
    loaded.cache_clear()
    return loaded(choice, code)


def recogniser(choice: str, language: Language) -> Recogniser:
    if choice == Engine.PARAKEET:
        return parakeet(language)
    if choice == Engine.WHISPER:
        return whisper(language)
    if choice == Engine.VOSK:
        vosk, failure = _vosk(language, insist=True)
        if failure:
            notify(f"This Vosk model failed its self-test ({failure}). Try --engine whisper.")
        return vosk
    return _best_that_keeps_up(language)


def _best_that_keeps_up(language: Language) -> Recogniser:
    """Parakeet is the best referee, and Vosk the lightest. Only a game fetches Parakeet."""
    has_whisper, has_vosk = (store().installed(e, language) for e in (Engine.WHISPER, Engine.VOSK))
    if has_vosk and not has_whisper and (vosk := _working_vosk(language, "")):
        return vosk
    load = cache(partial(whisper, language))
    try:
        if _keeps_up(Engine.WHISPER, load):
            best = _working_parakeet(language, load()) or load()
            notify(f"Listening with {type(best).__name__}.")
            return best
    except Problem as problem:
        if vosk := _working_vosk(language, f" {problem}"):
            return vosk
        raise
    load.cache_clear()
    why = " This machine is too slow for more. To measure it again: voicegame doctor"
    if vosk := _working_vosk(language, why):
        return vosk
    notify(f"Listening with Whisper, which reads only at pauses.{why}")
    return whisper(language, streaming=False)


def _keeps_up(engine: Engine, load: Callable[[], Recogniser]) -> bool:
    return pace.keeps_up(engine, _pace(engine, load))


def _pace(engine: Engine, load: Callable[[], Recogniser]) -> float:
    return pace.noted(engine, store()) or pace.measure(engine, load(), store())


def _working_parakeet(language: Language, first_pass: Recogniser) -> Recogniser | None:
    if not (language.speech.letters and store().find(PARAKEET)):
        return None
    load = cache(partial(parakeet, language, first_pass))
    try:
        if pace.has_the_memory_for_parakeet() and _keeps_up(Engine.PARAKEET, load):
            return load()
        notify("This machine is too slow or too small for Parakeet. See: voicegame doctor")
    except Problem as problem:
        notify(str(problem))
    return None


def would_gain_by_parakeet(language: Language) -> bool:
    """Whether `auto` would take it, if it were downloaded."""
    only_vosk = store().installed(Engine.VOSK, language) and not store().installed(
        Engine.WHISPER, language
    )
    if only_vosk or store().find(PARAKEET) or not language.speech.letters:
        return False
    with suppress(Problem):  # Whoever loads Whisper next will say what is wrong.
        _parakeets_libraries()
        return pace.promises_parakeet(_pace(Engine.WHISPER, partial(whisper, language)))
    return False


def _working_vosk(language: Language, why: str) -> Recogniser | None:
    try:
        vosk, failure = _vosk(language, insist=False)
    except Problem as problem:
        notify(str(problem))
        return None
    if failure:
        notify(f"The Vosk model failed its self-test ({failure}).")
        return None
    notify(f"Listening with Vosk.{why}")
    return vosk


def whisper(language: Language, streaming: bool = True) -> Recogniser:
    with native.loading("Whisper"):  # Before anything is downloaded or converted for it.
        from voicegame.listening.whisper import Whisper
    source = _model(Engine.WHISPER, language, insist=True)
    adapted = adapter_for(source) is not None
    return _converted(
        Engine.WHISPER, source, lambda c: Whisper(source, c, language.code, adapted, streaming)
    )


def parakeet(language: Language, first_pass: Recogniser | None = None) -> Recogniser:
    if not language.speech.letters:
        raise Problem(f"Parakeet is not set up for {language.name}. Use --engine whisper.")
    _parakeets_libraries()
    from voicegame.listening.parakeet import Parakeet, ParakeetReader

    first = first_pass or whisper(language)
    source = _model(Engine.PARAKEET, language, insist=True)
    return _converted(
        Engine.PARAKEET, source, lambda c: Parakeet(first, ParakeetReader(c, language))
    )


def _parakeets_libraries() -> None:
    with native.loading("Parakeet"):
        import_module("voicegame.listening.parakeet")


def _converted(engine: Engine, source: Path, load: Callable[[Path], Recogniser]) -> Recogniser:
    converted = store().converted(engine, source)
    with suppress(Problem):
        return load(converted)
    notify(f"The {engine.capitalize()} model is damaged. Converting it again.")
    shutil.rmtree(converted, ignore_errors=True)
    return load(store().converted(engine, source))


def voice(language: Language, fetch: bool = True) -> Voice:
    renderers = [Renderer("system", *language.speech.system_voices)]
    if folder := _piper_folder(language, fetch):
        model = packages.piper_file(folder) or folder
        renderers.insert(0, Renderer("piper", str(model), version=str(model.stat().st_mtime)))
    cache, speech = Cache(folders.spoken_lines()), language.speech
    return Voice(renderers, cache, notify, language.lines["welcome"], speech.signs, speech.asking)


def _piper_folder(language: Language, fetch: bool) -> Path | None:
    name = language.speech.piper
    if not find_spec("piper"):
        return None
    if not fetch or store().noted(name, "download"):
        return store().installed(Engine.PIPER, language)
    try:
        return _model(Engine.PIPER, language, insist=False)
    except Problem as problem:
        notify(f"Speaking with the system's voice. {problem}")
        return None


def _vosk(language: Language, insist: bool) -> tuple[Recogniser, str | None]:
    """The recogniser, and how it failed its self-test if it did."""
    with native.loading("Vosk"):
        from voicegame.listening.vosk import Vosk
    folder = _model(Engine.VOSK, language, insist)
    vosk = Vosk(folder)
    result = store().noted(folder.name, SELF_TEST)
    if not result:
        try:
            with voice(language, fetch=False) as speaker:
                failure = self_test.failure(vosk, language, lambda t: speaker.render(t).result())
        except Problem as problem:
            notify(f"The Vosk model is untested, because nothing can speak to it. {problem}")
            return vosk, None
        store().note(folder.name, SELF_TEST, result := failure or self_test.PASSED)
    return vosk, None if result == self_test.PASSED else result


def _model(engine: Engine, language: Language, insist: bool) -> Path:
    """Unless we `insist`, a download that has failed before is not tried again."""
    if found := store().installed(engine, language):
        return found
    if (name := engine.model_for(language)) not in entries():
        raise Problem(
            f"There is no {engine.capitalize()} model for {language.name} to download. "
            f"Add one with: voicegame models add FOLDER --lang {language.code}"
        )
    if not insist and store().noted(name, "download"):
        raise Problem(f"To try for {engine.capitalize()} again: voicegame models download {name}")
    return download(name)


def download(name: str) -> Path:
    entry = entries()[name]
    notify(f"Downloading {name} ({entry.megabytes:,} MB).")
    try:
        folder = store().download(entry)
    except Problem as problem:
        store().note(name, "download", str(problem))
        raise Problem(f"{problem} To try again: voicegame models download {name}") from problem
    store().note(name, "download", None)
    return folder
