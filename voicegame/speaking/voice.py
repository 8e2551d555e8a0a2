"""The host's voice: the best engine that works, rendering ahead in a worker."""

import itertools
import queue
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from types import TracebackType
from typing import Self

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples, silence
from voicegame.locales.impersonal import Impersonal
from voicegame.locales.language import Asking
from voicegame.problem import Problem
from voicegame.speaking import questions, rise
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.signs import in_words
from voicegame.storage import faults

_NOW, _AHEAD = 0, 1
_AFTER_A_RISE = silence(round(0.15 * VOICE_RATE))


class Voice:
    def __init__(
        self,
        renderers: Sequence[Renderer],
        cache: Cache,
        notify: Callable[[str], None],
        greetings: Sequence[str] = (),
        signs: Mapping[str, str] | None = None,
        asking: Asking | None = None,
    ) -> None:
        """The `greetings` are prepared first, or a long line would hold up the first word."""
        self._renderers = list(renderers)
        self._odd_lines: set[str] = set()
        self._cache = cache
        self._signs = signs or {}
        self._asking = asking or Asking()
        self._notify = notify
        self._wishes: queue.PriorityQueue[tuple[int, int, str, Future[Samples]]]
        self._wishes = queue.PriorityQueue()
        self._order = itertools.count()
        self._closed = False
        for greeting in greetings:
            self._wishes.put((_AHEAD, next(self._order), greeting, Future()))

    def __enter__(self) -> Self:
        self._renderers[0].start()
        threading.Thread(target=self._work, daemon=True).start()
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._closed = True
        self.prepare("")  # Wakes the worker.
        for renderer in self._renderers:
            renderer.close()

    def render(self, text: str) -> Future[Samples]:
        """Goes before all that is only being prepared."""
        sound: Future[Samples] = Future()
        if (known := self._cache.get(self._key(text))) is not None:
            sound.set_result(known)
        else:
            self._wishes.put((_NOW, next(self._order), text, sound))
        return sound

    def prepare(self, text: str) -> None:
        self._wishes.put((_AHEAD, next(self._order), text, Future()))

    def _work(self) -> None:
        self._cache.prune()
        while not self._closed:
            _, _, text, sound = self._wishes.get()
            if sound.set_running_or_notify_cancel():
                try:
                    sound.set_result(self._rendered(text))
                except Exception as error:  # Raised again for whoever waits for the sound.
                    sound.set_exception(error)

    def _rendered(self, text: str) -> Samples:
        if not any(map(str.isalnum, text)):
            return silence(1)
        if (known := self._cache.get(self._key(text))) is not None:
            return known
        if text in self._odd_lines:
            return self._by_the_last_voice(text)
        try:
            sound = self._spoken(text, self._renderers[0])
        except Problem as on_this_line:  # Never shown: it may quote the line.
            if not (failure := self._renderers[0].failure()):
                faults.note("line", on_this_line)
                self._odd_lines.add(text)
                return self._by_the_last_voice(text)
            if self._closed or len(self._renderers) == 1:
                raise Problem(
                    f"The system's voice does not work ({failure}). "
                    "On Debian, install espeak-ng. Or play with --output text."
                ) from failure
            faults.note("natural voice", failure)
            self._notify(f"The natural voice failed ({failure}), so the system's takes over.")
            self._renderers.pop(0).close()
            return self._rendered(text)
        keep = self._cache.store if isinstance(text, Impersonal) else self._cache.remember
        keep(self._key(text), sound)
        return sound

    def _by_the_last_voice(self, text: str) -> Samples:
        try:
            return self._spoken(text, self._renderers[-1])
        except Problem:
            which = f"this line: {text}" if isinstance(text, Impersonal) else "one of the lines."
            self._notify(f"No voice can say {which}")
            return silence(1)

    def _spoken(self, text: str, renderer: Renderer) -> Samples:
        sounds = []
        for part, rises in self._parts(text):
            sound = renderer.render(part)
            sounds += [_AFTER_A_RISE, rise.with_a_rise(sound) if rises else sound]
        return np.concatenate(sounds[1:])

    def _parts(self, text: str) -> Iterator[tuple[str, bool]]:
        return questions.parts(in_words(text, self._signs), self._asking)

    def _key(self, text: str) -> str:
        marked = (part + f"\nrise {rise.EDITION}\n" * rises for part, rises in self._parts(text))
        return f"{self._renderers[0].name}\n{''.join(marked)}"
