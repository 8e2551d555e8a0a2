"""Vosk: light, and streaming by nature."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vosk

from voicegame.audio.samples import RATE, Samples, pcm16, ticks
from voicegame.listening.recogniser import Transcript, Word
from voicegame.problem import Problem

_UNKNOWN = "[unk]"
_CHOICE_CONFIDENCE = 0.5
_UTTERANCES_A_DECODER = 50
"""A decoder gets faster as it caches its graph, but grows by 350 MB in 20 minutes."""


class Vosk:
    settling = ticks(0.25)
    """Partial results change every 240 ms, and "no" may still become "nobody" in the next."""

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            # Given anything but a path as a string, Vosk would go online.
            self._model = vosk.Model(str(folder))
            self._decoder = vosk.KaldiRecognizer(self._model, RATE)  # Some damage shows here.
        except Exception as error:  # Vosk raises nothing narrower.
            raise Problem(
                f"The Vosk model in {folder} is damaged. "
                f"Remove it and get it again: voicegame models remove {folder.name}"
            ) from error
        self._utterances = 0

    def transcribe(self) -> "_Transcription":
        # The vocabulary stays open: a grammar of the forbidden words hears them everywhere.
        self._utterances += 1
        if self._utterances % _UTTERANCES_A_DECODER == 0:
            self._decoder = vosk.KaldiRecognizer(self._model, RATE)
        # The bell may have cut the last utterance short. After Reset() its sound would leak.
        self._decoder.FinalResult()
        return _Transcription(self._decoder)

    def read_whole(self, sound: Samples) -> Transcript:
        transcription = self.transcribe()
        transcription.feed(sound)
        return transcription.settle()

    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> str | None:
        # Vosk drops unknown words from a grammar, and an empty grammar crashes it.
        known = {p.lower(): p for p in phrases if p.split() and all(map(self.knows, p.split()))}
        if not known:
            return None
        grammar = json.dumps([*known, _UNKNOWN], ensure_ascii=False)
        transcription = _Transcription(vosk.KaldiRecognizer(self._model, RATE, grammar))
        transcription.feed(sound)
        words = transcription.settle()
        if any(word.confidence < _CHOICE_CONFIDENCE for word in words):
            return None
        return known.get(" ".join(word.text for word in words))

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)


class _Transcription:
    def __init__(self, decoder: Any) -> None:
        self._decoder = decoder
        decoder.SetWords(True)  # Not SetPartialWords: it keeps single words out of the partials.
        self._ended: Transcript = ()

    def feed(self, sound: Samples) -> Transcript:
        if self._decoder.AcceptWaveform(pcm16(sound)):
            # Vosk found a pause of its own.
            self._ended += _words(self._decoder.Result())
            return self._ended
        partial = json.loads(self._decoder.PartialResult()).get("partial", "")
        return self._ended + tuple(Word(text) for text in partial.split())

    def settle(self) -> Transcript:
        self._ended += _words(self._decoder.FinalResult())
        return self._ended


def _words(result: str) -> Transcript:
    found = json.loads(result).get("result", [])
    return tuple(Word(word["word"], word["conf"]) for word in found)
