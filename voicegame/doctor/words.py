"""Whether the recogniser knows each forbidden word and each command."""

from collections.abc import Callable, Iterator, Sequence

from voicegame.audio.samples import Samples
from voicegame.doctor.findings import Finding, Grade
from voicegame.doctor.voices import Speak, as_heard
from voicegame.listening.events import Spotted
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.locales.language import Language
from voicegame.speaking.effects import at_speed

_WORDS, _COMMANDS = "Forbidden words", "Commands"
_SPEEDS = (1, 0.75)


def check(recogniser: Recogniser, language: Language, voices: Sequence[Speak]) -> Iterator[Finding]:
    if knows := getattr(recogniser, "knows", None):
        yield from _by_dictionary(knows, language)
    elif voices:
        yield from _by_ear(recogniser, language, voices)
    else:
        for topic in (_WORDS, _COMMANDS):
            yield Finding(Grade.UNCHECKED, topic, "That needs a voice to say them.")


def _commands(language: Language) -> dict[str, Sequence[str]]:
    """All the ways to say each, by the way that the host teaches."""
    commands = (*language.vocabulary.commands.values(), language.choices["wake"])
    return {ways[0]: ways for ways in commands}


def _by_dictionary(knows: Callable[[str], bool], language: Language) -> Iterator[Finding]:
    vocabulary, commands = language.vocabulary, _commands(language)
    whisper = 'set engine = "whisper" in settings.toml.'
    words = list(dict.fromkeys(vocabulary.forbidden))
    known = {word for way, word in vocabulary.spellings.items() if knows(way)}
    known |= {ways[0] for ways in language.speech.sounds.values()}  # The spotter does.
    if unknown := [word for word in words if not (word in known or knows(word))]:
        text = f"The recogniser does not know {_listed(unknown)}, so no bell would ring for that."
        advice = f"Check the spelling of your own words. Play without these, or {whisper}"
        yield Finding(Grade.WARNING, _WORDS, text, advice)
    else:
        yield Finding(Grade.GOOD, _WORDS, f"The referee knows {_listed(words)}.")

    def sayable(phrase: str) -> bool:
        return all(map(knows, phrase.split()))

    if unknown := [name for name in commands if not sayable(name)]:
        others = [way for name in unknown for way in [*filter(sayable, commands[name])][:1]]
        advice = f"Say {_listed(others)} instead, or {whisper}" if others else f"Please {whisper}"
        text = f"The recogniser does not know {_listed(unknown)}."
        yield Finding(Grade.WARNING, _COMMANDS, text, advice)
    else:
        yield Finding(Grade.GOOD, _COMMANDS, f"The recogniser knows {_listed(list(commands))}.")


def _by_ear(
    recogniser: Recogniser, language: Language, voices: Sequence[Speak]
) -> Iterator[Finding]:
    commands = _commands(language)
    phrases = [way for ways in commands.values() for way in ways]

    def rings(word: str) -> bool:
        hearings = (listen_to(sound, recogniser, language) for sound in _renditions(word, voices))
        return any(isinstance(hearing.ending, Spotted) for hearing in hearings)

    def is_obeyed(name: str) -> bool:
        choices = (recogniser.choose(sound, phrases) for sound in _renditions(name, voices))
        return any(choice in commands[name] for choice in choices)

    yield _heard(_WORDS, {word: rings(word) for word in language.vocabulary.forbidden})
    yield _heard(_COMMANDS, {name: is_obeyed(name) for name in commands})


def _renditions(text: str, voices: Sequence[Speak]) -> Iterator[Samples]:
    for speed in _SPEEDS:
        for speak in voices:
            yield as_heard(at_speed(speak(f"{text}."), speed))


def _heard(topic: str, results: dict[str, bool]) -> Finding:
    """A synthetic voice says some words badly, so a few misses prove nothing."""
    heard = [text for text, understood in results.items() if understood]
    missed = [text for text, understood in results.items() if not understood]
    text = f"Said by a synthetic voice, these were recognised: {_listed(heard) or 'none'}."
    if not missed:
        return Finding(Grade.GOOD, topic, text)
    text += f" These were not: {_listed(missed)}."
    if len(heard) >= len(missed):
        advice = "Probably nothing, as such a voice says some words badly. Try them in a game."
        return Finding(Grade.NOTE, topic, text, advice)
    advice = "Try them in a game. If it misses yours too, try: voicegame doctor --engine vosk"
    return Finding(Grade.WARNING, topic, text, advice)


def _listed(texts: Sequence[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)
