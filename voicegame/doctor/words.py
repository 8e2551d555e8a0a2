"""Whether the recogniser knows each word that the host listens for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from voicegame.audio.samples import Samples
from voicegame.doctor.findings import Finding, Grade
from voicegame.doctor.voices import Speak, as_heard
from voicegame.host import lobby, topics
from voicegame.host.game_spec import GameSpec
from voicegame.listening.events import Spotted
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.locales.language import Language, words_in
from voicegame.speaking.effects import at_speed

_WORDS = "Forbidden words"
_SPEEDS = (1, 0.75)
_TO_WHISPER = 'set engine = "whisper" in settings.toml.'

Ways = dict[str, list[str]]
"""All the ways to say each thing, by the way that the host teaches."""


def check(
    recogniser: Recogniser,
    language: Language,
    voices: Sequence[Speak],
    games: Mapping[str, GameSpec],
) -> Iterator[Finding]:
    groups = _groups(language, games)
    if knows := getattr(recogniser, "knows", None):
        yield _forbidden_by_dictionary(knows, language)
        yield from (_by_dictionary(topic, group, knows) for topic, group in groups.items())
    elif voices:
        yield _forbidden_by_ear(recogniser, language, voices)
        yield from (_by_ear(topic, group, recogniser, voices) for topic, group in groups.items())
    else:
        for topic in (_WORDS, *groups):
            yield Finding(Grade.UNCHECKED, topic, "That needs a voice to say them.")


def _groups(language: Language, games: Mapping[str, GameSpec]) -> dict[str, Ways]:
    commands = language.phrases(
        *language.vocabulary.commands, "wake", *topics.ANY_TIME, *topics.IN_PLACE_OF_AN_ANSWER
    )
    menus = [ways for name, ways in language.choices.items() if name not in commands]
    nicknames = language.talk.nicknames
    groups = {
        "Commands": _taught(commands.values()),
        "Animals": _taught((animal, *nicknames.get(animal, ())) for animal in language.animals),
        "Menus": _taught([*menus, *lobby.languages(language.code).values()]),
    }
    for name, game in games.items():
        own = words_in(game.words, language.code)["choices"].values()
        groups[f"Words of {name}"] = _taught([*own, *game.phrases(language.code)])
    return groups


def _taught(things: Iterable[Sequence[str]]) -> Ways:
    found: Ways = {}
    for ways in things:
        found.setdefault(ways[0], []).extend(ways)
    return found


def _forbidden_by_dictionary(knows: Callable[[str], bool], language: Language) -> Finding:
    vocabulary = language.vocabulary
    words = list(dict.fromkeys(vocabulary.forbidden))
    known = {word for way, word in vocabulary.spellings.items() if knows(way)}
    known |= {ways[0] for ways in language.speech.sounds.values()}  # The spotter does.
    if unknown := [word for word in words if not (word in known or _sayable(word, knows))]:
        text = f"The recogniser does not know {_listed(unknown)}, so no bell would ring for that."
        advice = f"Check the spelling of your own words. Play without these, or {_TO_WHISPER}"
        return Finding(Grade.WARNING, _WORDS, text, advice)
    return Finding(Grade.GOOD, _WORDS, f"The referee knows {_listed(words)}.")


def _by_dictionary(topic: str, group: Ways, knows: Callable[[str], bool]) -> Finding:
    if not (unknown := [name for name in group if not _sayable(name, knows)]):
        return Finding(Grade.GOOD, topic, f"The recogniser knows {_listed(list(group))}.")
    spare = (next((way for way in group[name] if _sayable(way, knows)), "") for name in unknown)
    others = list(filter(None, spare))
    advice = f"Say {_listed(others)} instead, or" if others else "Please"
    text = f"The recogniser does not know {_listed(unknown)}."
    return Finding(Grade.WARNING, topic, text, f"{advice} {_TO_WHISPER}").stating(missed=unknown)


def _sayable(phrase: str, knows: Callable[[str], bool]) -> bool:
    return all(map(knows, phrase.split()))


def _forbidden_by_ear(
    recogniser: Recogniser, language: Language, voices: Sequence[Speak]
) -> Finding:
    def rings(word: str) -> bool:
        hearings = (listen_to(sound, recogniser, language) for sound in _renditions(word, voices))
        return any(isinstance(hearing.ending, Spotted) for hearing in hearings)

    return _heard(_WORDS, {word: rings(word) for word in language.vocabulary.forbidden})


def _by_ear(topic: str, group: Ways, recogniser: Recogniser, voices: Sequence[Speak]) -> Finding:
    def is_chosen(name: str) -> bool:
        choices = (recogniser.choose(sound, list(group)) for sound in _renditions(name, voices))
        return name in choices

    results = {name: is_chosen(name) for name in group}
    return _heard(topic, results).stating(missed=[name for name in group if not results[name]])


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
