"""Whisper on CTranslate2. With our adapter it reads an answer while it is being spoken."""

import math
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.listening import whisper_input
from voicegame.listening.decision import SetUp, weights_for
from voicegame.listening.levels import declipped
from voicegame.listening.parameters import CERTAINTY, PHRASES, READINGS
from voicegame.listening.recogniser import Reader
from voicegame.listening.transcript import MUMBLE, Transcript, Word, text_of
from voicegame.problem import Problem
from voicegame.rules.words import split

_SCORED_AT_ONCE = 6
"""Each phrase in a batch takes several MB."""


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
        self.weights = weights_for(SetUp.WHISPER if adapted else SetUp.PLAIN)
        self.reader: Reader | None = None

    def transcribe(self) -> "_Transcription":
        return _Transcription(self, self._streaming)

    def read(self, sound: Samples, ended: bool) -> Transcript:
        return self._decode(self._encode(sound, ended), len(sound))

    def read_whole(self, sound: Samples) -> Transcript:
        return self._whole(sound)[2]

    def _whole(self, sound: Samples) -> tuple[Samples, Any, Transcript]:
        encoded = self._encode(sound, ended=True)
        self._last = read = sound, encoded, self._decode(encoded, len(sound))
        return read

    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> str | None:
        last = self._last  # A dictation may replace it, from another thread.
        _, encoded, free = last if last and last[0] is sound else self._whole(sound)
        said = "".join(split(text_of(free)))
        letters = {phrase: "".join(split(phrase)) for phrase in phrases if free and phrase}
        same = CERTAINTY.as_good_as_the_same
        if said and (close := get_close_matches(said, list(letters.values()), 1, same)):
            return next(phrase for phrase in letters if letters[phrase] == close[0])
        # A phrase's score does not show whether more followed it.
        fitting = [p for p in letters if len(letters[p]) >= len(said) - READINGS.extra_letters]
        if not fitting:
            return None
        ways = {way: p for p in fitting for way in (p[0].upper() + p[1:], p.capitalize())}
        scores = list(self._scores(np.array(encoded), list(ways)))
        best = list(ways)[int(np.argmax(scores))]
        shorter = len(letters[ways[best]]) < len(said)
        # A shorter one may be only the start of other talk, so it is held to a higher chance.
        tokens = min(len(self._tokens.of(best)), 4 - shorter) - shorter
        least = READINGS.least_choice * (3 + tokens) / 7
        margin = READINGS.asked_margin if asked else READINGS.choice_margin
        floor = max(_log_product([word.confidence for word in free]) - margin, least)
        rivals = (s + lead for way, s in zip(ways, scores, strict=True) if ways[way] != ways[best])
        return ways[best] if max(scores) > max([floor, *(rivals if lead else ())]) else None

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
            seconds = max(READINGS.published_window_s, len(sound) // RATE + 2)
            mel = whisper_input.padded_spectrogram(sound, seconds)
        return self._model.encode(ctranslate2.StorageView.from_array(mel[None]))

    def _decode(self, encoded: Any, samples: int) -> Transcript:
        result = self._model.generate(
            encoded,
            [self._prompt],
            beam_size=1,
            length_penalty=0,
            # It writes half of this.
            max_length=2 * (4 + READINGS.tokens_a_second * samples // RATE),
            suppress_blank=not self._adapted,
            return_scores=True,
            return_logits_vocab=True,
            return_no_speech_prob=not self._adapted,
        )[0]
        ids = result.sequences_ids[0]
        if not ids:
            return () if math.exp(result.scores[0]) > CERTAINTY.sure else MUMBLE
        if result.no_speech_prob > CERTAINTY.sure:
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
        likely = np.flatnonzero(chances[: self._tokens.end] > CERTAINTY.negligible).tolist()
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
        if urgent:
            step = max(READINGS.urgent_step, READINGS.urgent_share * self._length)
        elif self._last_reading:
            step = max(READINGS.step, READINGS.share * self._length)
        else:
            step = PHRASES.lead + READINGS.step + READINGS.urgent_step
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
