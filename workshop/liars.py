"""Three synthetic players who whisper their lies while the others hum, and vote aloud."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, resample, silence, ticks
from voicegame.bench.corpus import Part
from voicegame.games.bluff.rules.game import LETTERS
from voicegame.games.bluff.words import ballot_for
from voicegame.locales.language import Language
from workshop import bluffs, whispers
from workshop.family import Guessers
from workshop.voices import KOKORO, espeak, kokoro_says


def means_the_same(heard: str, said: str, lang: str) -> bool:
    """Strictly: it has the same words, but for articles, small words, endings and spaces."""
    matcher = ballot_for(lang).matcher
    ours, theirs = map(matcher.main_words, (heard, said))
    alike = len(ours) == len(theirs) and all(map(matcher.same_word, ours, theirs))
    return alike or "".join(ours) == "".join(theirs)


class Liars(Guessers):
    """Every other lie is whispered, and the rest are soft. Where they can `overhear` the host's
    soft voice, they say a lie that was misheard again, once and a little more slowly."""

    def __init__(
        self,
        spoken: Language,
        kokoro: Path | None,
        part: Part = Part.HELD_OUT,
        recorded: Mapping[str, Path] | None = None,
    ) -> None:
        """`recorded` sentences of real people take the place of the lies."""
        super().__init__(spoken)
        self._kokoro, self._voices = kokoro, KOKORO[part]
        self._lies = enumerate(cycle(recorded or bluffs.lies(spoken.code, part)[::2]))
        self._recorded = recorded or {}
        self._rng = np.random.default_rng(0)
        self._told: dict[str, tuple[int, str]] = {}
        self._whisperer, self._step, self._read_back = "", 0, ""
        self.on_the_ballot: list[bool] = []
        self.missed: list[str] = []
        self.retries = self.shown_early = 0

    def overhear(self, lines: Sequence[str]) -> None:
        self._read_back = " ".join(lines)

    def react(self, event: dict) -> Iterator[tuple[str, str] | Samples]:
        if event["event"] == "answers":
            self._check(event["answers"])
        shown = json.dumps(event, ensure_ascii=False).lower()
        self.shown_early += any(lie.lower() in shown for _, lie in self._told.values())
        if event["event"] == "turn" and event["wanted"] == "bluff":
            self._step = self._step + 1 if event["player"] in self._told else 0
            self._whisperer = event["player"]
            self._told[self._whisperer] = self._told.get(self._whisperer) or next(self._lies)
        elif event["event"] == "listening" and self._whisperer:
            yield self._softly(*self._told[self._whisperer])
            self._whisperer = ""
        else:
            yield from super().react(event)

    def _softly(self, number: int, lie: str) -> Samples:
        code, choices = self._spoken.code, self._spoken.choices
        heard, text = self._lie_read_back(), lie
        if self._step == 0:
            self._may_retry = True
        elif heard and self._may_retry and not means_the_same(heard, lie, code):
            text, self._may_retry, self.retries = choices["another_lie"][0], False, self.retries + 1
        elif heard or not self._read_back:
            text = choices["keep_the_lie"][0]
        if text in self._recorded:
            sound = files.read(self._recorded[text])
            sound = sound[slice(*loud_span(sound, 35))]
        elif self._kokoro:
            sound = kokoro_says(text, code, self._voices[number % len(self._voices)], self._kokoro)
        else:
            sound = espeak(*self._by(self._whisperer, text))
        sound = sound if self._may_retry else resample(sound, RATE, RATE * 1.07)
        sound = whispers.softly(whispers.whispered(sound) if number % 2 and self._kokoro else sound)
        before = ticks(self._rng.uniform(0, 1.5))
        sound = np.concatenate([silence(before), sound, silence(ticks(4))])
        return sound + whispers.humming(len(sound) / RATE, self._rng)

    def _lie_read_back(self) -> str:
        for key in ("whisper_read_back", "whisper_yes_or_no"):
            before, after = self._spoken.lines[key][0].split("{bluff}")
            if self._read_back.endswith(after):
                return self._read_back.removeprefix(before).removesuffix(after)
        return ""

    def _check(self, answers: list[str]) -> None:
        for _, lie in self._told.values():
            found = [a for a in answers if means_the_same(a, lie, self._spoken.code)]
            self.on_the_ballot.append(bool(found))
            self.missed += [f"{lie}: {answers}"] * (not found)
        self._told = {}

    def _vote(self, name: str) -> tuple[str, str]:
        """Any letter, and the next if it is their own."""
        place = (self._rounds + self._seat(name) + self._tries) % len(self._answers)
        self._meant[name] = LETTERS[place]
        return self._by(name, ballot_for(self._spoken.code).numbers[place])

    def _wishes(self) -> dict[str, str]:
        return super()._wishes() | {"place": "spoken"}
