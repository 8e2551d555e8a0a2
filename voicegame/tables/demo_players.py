"""Synthetic players, for the demo."""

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
_PLOTS = ((3, "slip"), (2, "silence"), (0, "none"))
"""For each card in turn: at which question what goes wrong."""


class DemoPlayers:
    """Watches the game like a display, and answers into the pretend microphone."""

    def __init__(self, people: Mixer, voice: Voice, language: Language, seed: int) -> None:
        self._people = people
        self._voice = voice
        self._chance = Random(seed)
        self._clean, self._slips = (
            cycle(self._chance.sample(language.demo[kind], len(language.demo[kind])))
            for kind in ("clean", "slips")
        )
        self._sizes = dict(zip(language.animals, _SIZES, strict=False))
        self._plots = cycle(_PLOTS)
        self._plot = _PLOTS[0]
        self._asked: Asked | None = None

    def __call__(self, view: View) -> None:
        if isinstance(view, Asked):
            self._asked = view
            if view.number == 1:
                self._plot = next(self._plots)
        elif isinstance(view, Listening) and self._asked:
            mishap = self._plot[1] if self._asked.number == self._plot[0] else "none"
            if mishap != "silence":
                text = next(self._slips if mishap == "slip" else self._clean)
                size = self._sizes[self._asked.answerer]
                sound = resample(self._voice.render(text).result(), VOICE_RATE * size, VOICE_RATE)
                thinking = ticks(self._chance.uniform(0.3, 0.9))
                self._people.play(0.7 * sound, self._people.now + thinking)
