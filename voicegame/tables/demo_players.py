"""Synthetic players, for the demo."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import VOICE_RATE, resample, ticks
from voicegame.host.views import Asked, View
from voicegame.listening.events import Listening
from voicegame.locales.language import Language
from voicegame.speaking.voice import Voice

_SIZES = (1.12, 0.9)
"""The host's voice played faster or slower is that of a smaller or a larger person."""
_HABIT = 4
"""So often the first player escapes in the same way, before falling into a trap."""


class DemoPlayers:
    """Watches the game like a display, and answers into the pretend microphone."""

    def __init__(self, people: Mixer, voice: Voice, language: Language, seed: int) -> None:
        self._people, self._voice, self._words = people, voice, language.demo
        self._chance = Random(seed)
        self._clean, self._slips, self._habit = (
            cycle(self._chance.sample(language.demo[kind], len(language.demo[kind])))
            for kind in ("clean", "slips", "habit")
        )
        self._sizes = dict(zip(language.animals, _SIZES, strict=False))
        self._unsaid = [pair.split(" > ") for pair in language.demo["open"]]
        self._cards = self._habitual = 0
        self._asked: Asked | None = None

    def __call__(self, view: View) -> None:
        if isinstance(view, Asked):
            self._asked, self._cards = view, self._cards + (view.number == 1)
        elif isinstance(view, Listening) and self._asked:
            start = self._people.now
            for name, text in self._replies(self._asked):
                size, thinking = self._sizes[name], ticks(self._chance.uniform(0.4, 0.9))
                sound = resample(self._voice.render(text).result(), VOICE_RATE * size, VOICE_RATE)
                start = self._people.play(0.7 * sound, start + thinking).stop

    def _replies(self, asked: Asked) -> Iterator[tuple[str, str]]:
        if asked.asker:
            yield asked.asker, self._words["own_question"][0]
        yield asked.answerer, self._answer(asked)

    def _answer(self, asked: Asked) -> str:
        first = self._cards == 1
        caught = self._habitual >= _HABIT and (asked.trap or asked.number == asked.of)
        if asked.asker or (first and caught) or (self._cards > 2 and asked.number > 3):
            return next(self._slips)
        for pair in self._unsaid:
            if f"{pair[0]} " in f" {asked.question.lower()}" and not asked.trap:
                self._unsaid = [*(other for other in self._unsaid if other != pair), pair]
                return pair[1]
        self._habitual += first
        return next(self._habit if first or asked.hot_word else self._clean)
