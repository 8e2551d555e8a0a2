"""Whisper on CTranslate2. With our adapter it reads an answer while it is being spoken."""

import math
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from voicegame.audio.samples import RATE, Samples, ticks
from voicegame.listening import whisper_input
from voicegame.listening.levels import declipped
from voicegame.listening.recogniser import (
    MUMBLE,
    SPOTTER_LEADS,
    Transcript,
    Trust,
    Weight,
    Word,
    text_of,
)
from voicegame.problem import Problem
from voicegame.rules.words import split

# When an utterance is read, counted from the start of the sound kept before it. The schedule never
# depends on the machine's speed.
_FIRST_READING = ticks(1.3)
_STEP, _URGENT_STEP = ticks(0.8), ticks(0.096)
_SHARE, _URGENT_SHARE = 0.3, 0.1
"""A longer sound takes longer to read, so this share of it must be new as well."""

# Chosen with: python -m benchmarks.listening.referee DIR --part tune
_TRUST = Trust(
    one_word=Weight(spotter=0.45, engine=0.85, offset=-0.4, least=-1.4, most=8),
    sentence=Weight(spotter=0.1, engine=1, offset=-2.2, least=-9, most=9),
    in_a_sentence={"yeah": 2.1, "yep": 1.5, "nope": 1.0, "yes": 0.8, "no": 0.8},
    as_first_word=0.8,
    least_spotted=-1.5,
)
_RIVAL_CHANCE = 0.002

_TOKENS_A_SECOND = 7
_SURELY_NO_SPEECH = 0.8
_PUBLISHED_WINDOW_S = 6
_PUBLISHED_NO_SPEECH = 0.6
_SPELT_ALIKE = 0.85
_EXTRA_LETTERS = 3
_SCORED_AT_ONCE = 6
"""Each phrase in a batch takes several MB."""
_CHOICE_MARGIN = 5.0
_ASKED_MARGIN = 7.5
"""By how much a phrase's log probability may fall short of the free reading's."""
_LEAST_CHOICE = (-7.5, -9.5, -11.5, -13.0)
"""For a phrase of one token, of two, and so on."""
_LEAST_SHORTER_CHOICE = (-6.0, -7.5, -9.0)
"""For one that is shorter than the free reading, and so may be only the start of other talk."""


class Whisper:
    def __init__(
        self, source: Path, converted: Path, lang: str, adapted: bool, streaming: bool = True
    ) -> None:
        """Unless it is adapted and `streaming`, it reads only at pauses."""
        try:
            self._model = ctranslate2.models.Whisper(
                str(converted), compute_type="int8", intra_threads=1
            )
            self._tokens = whisper_input.Tokens(source)
            self._prompt = self._tokens.prompt(lang)
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise Problem(
                f"The Whisper model in {source} is damaged. "
                f"Remove it and get it again: voicegame models remove {source.name}"
            ) from error
        self._adapted = adapted
        self._last: tuple[Samples, Any, Transcript] | None = None
        """A sound that was read in vain is often chosen for next."""
        self._streaming = adapted and streaming
        self.trust = _TRUST if self._streaming else SPOTTER_LEADS

    def transcribe(self) -> "_Transcription":
        return _Transcription(self, self._streaming)

    def read(self, sound: Samples, ended: bool) -> Transcript:
        return self._decode(self._encode(sound, ended), len(sound))

    def read_whole(self, sound: Samples) -> Transcript:
        encoded = self._encode(sound, ended=True)
        self._last = sound, encoded, self._decode(encoded, len(sound))
        return self._last[2]

    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> str | None:
        if not self._last or self._last[0] is not sound:
            self.read_whole(sound)
        assert self._last
        _, encoded, free = self._last
        said = "".join(split(text_of(free)))
        letters = {phrase: "".join(split(phrase)) for phrase in phrases if free and phrase}
        if said and (close := get_close_matches(said, list(letters.values()), 1, _SPELT_ALIKE)):
            return next(phrase for phrase in letters if letters[phrase] == close[0])
        # A phrase's score does not show whether more followed it.
        fitting = [p for p in letters if len(letters[p]) >= len(said) - _EXTRA_LETTERS]
        if not fitting:
            return None
        ways = {way: p for p in fitting for way in (p[0].upper() + p[1:], p.capitalize())}
        scores = list(self._scores(np.array(encoded), list(ways)))
        best = list(ways)[int(np.argmax(scores))]
        shorter = len(letters[ways[best]]) < len(said)
        least = (_LEAST_SHORTER_CHOICE if shorter else _LEAST_CHOICE)[: len(self._tokens.of(best))][
            -1
        ]
        margin = _ASKED_MARGIN if asked else _CHOICE_MARGIN
        floor = max(_log_product([word.confidence for word in free]) - margin, least)
        return ways[best] if max(scores) > floor else None

    def _scores(self, encoded: Samples, texts: list[str]) -> Iterator[float]:
        for start in range(0, len(texts), _SCORED_AT_ONCE):
            spelt = [self._tokens.of(text) for text in texts[start:][:_SCORED_AT_ONCE]]
            batch = np.repeat(encoded, len(spelt), axis=0)
            found = self._model.align(
                ctranslate2.StorageView.from_array(batch), self._prompt[:3], spelt, batch.shape[1]
            )
            yield from (_log_product(result.text_token_probs) for result in found)

    def _encode(self, sound: Samples, ended: bool) -> Any:
        sound = declipped(sound)
        if self._adapted:
            mel = whisper_input.streaming_spectrogram(sound, ended)
        else:
            seconds = max(_PUBLISHED_WINDOW_S, len(sound) // RATE + 2)
            mel = whisper_input.padded_spectrogram(sound, seconds)
        return self._model.encode(ctranslate2.StorageView.from_array(mel[None]))

    def _decode(self, encoded: Any, samples: int) -> Transcript:
        result = self._model.generate(
            encoded,
            [self._prompt],
            beam_size=1,
            length_penalty=0,
            max_length=2 * (4 + _TOKENS_A_SECOND * samples // RATE),  # It writes half of this.
            suppress_blank=not self._adapted,
            return_scores=True,
            return_logits_vocab=True,
            return_no_speech_prob=not self._adapted,
        )[0]
        ids = result.sequences_ids[0]
        if not ids:
            return () if math.exp(result.scores[0]) > _SURELY_NO_SPEECH else MUMBLE
        if result.no_speech_prob > _PUBLISHED_NO_SPEECH:
            return ()
        words = self._words(ids, result.logits[0]) or MUMBLE
        return words if self._adapted else _first_telling(words)

    def _words(self, ids: list[int], logits: list[Any]) -> Transcript:
        words: list[tuple[list[int], float, dict[str, float]]] = []
        for token, view in zip(ids, logits, strict=False):
            if token >= self._tokens.end:  # In noise it may write one of its own markers.
                continue
            piece, scores = self._tokens.text(token), np.array(view)
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            chance = float(chances[token])
            if piece.startswith(" ") or not words:
                words.append(([token], chance, self._rivals(chances, token)))
            else:
                spelt, so_far, rivals = words[-1]
                words[-1] = ([*spelt, token], so_far * (1 if piece in ".,!?" else chance), rivals)
        return tuple(Word(self._tokens.text(*w).strip(), sure, rivals) for w, sure, rivals in words)

    def _rivals(self, chances: Samples, written: int) -> dict[str, float]:
        likely = np.flatnonzero(chances[: self._tokens.end] > _RIVAL_CHANCE).tolist()
        return {self._tokens.text(t): float(chances[t]) for t in likely if t != written}


class _Transcription:
    def __init__(self, whisper: Whisper, streaming: bool) -> None:
        self._whisper = whisper
        self._sound: list[Samples] = []
        self._length = 0
        self._streaming = streaming
        self._last_reading = 0

    def feed(self, sound: Samples, urgent: bool = False) -> Transcript | None:
        self._sound.append(sound)
        self._length += len(sound)
        usual = max(_STEP, _SHARE * self._length) if self._last_reading else _FIRST_READING
        step = max(_URGENT_STEP, _URGENT_SHARE * self._length) if urgent else usual
        if not self._streaming or self._length - self._last_reading < step:
            return None
        self._last_reading = self._length
        return self._whisper.read(np.concatenate(self._sound), ended=False)

    def settle(self, sound: Samples) -> Transcript:
        self._sound.append(sound)
        self._length = self._last_reading = self._length + len(sound)
        return self._whisper.read(np.concatenate(self._sound), ended=True)


def _first_telling(words: Transcript) -> Transcript:
    """On a short window the published models say it all again: "Yes. Yes. Yes."."""
    plain = [split(word.text) for word in words]
    for length in range(1, len(words)):
        if plain[length:] == plain[:-length] and words[length - 1].text.endswith(tuple(".!?")):
            return words[:length]
    return words


def _log_product(chances: Sequence[float]) -> float:
    return sum(math.log(chance + 1e-12) for chance in chances)
