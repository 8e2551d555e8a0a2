"""Vosk: light, and streaming by nature."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vosk

from voicegame.audio.samples import RATE, Samples, pcm16
from voicegame.listening.decision import SetUp, weights_for
from voicegame.listening.parameters import CERTAINTY
from voicegame.listening.recogniser import Reader
from voicegame.listening.transcript import Transcript, Word, likeness, text_of
from voicegame.problem import Problem

_UNKNOWN = "[unk]"
_UTTERANCES_A_DECODER = 50
"""A decoder gets faster as it caches its graph, but grows by 350 MB in 20 minutes."""


class Vosk:
    def __init__(self, folder: Path) -> None:
        self.weights = weights_for(SetUp.PLAIN)
        self.reader: Reader | None = None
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
        # In a race a ring is checked while the answer is still being read.
        self._second_decoder = vosk.KaldiRecognizer(self._model, RATE)
        self._utterances = self._choices = 0

    def transcribe(self) -> "_Transcription":
        # The vocabulary stays open: a grammar of the forbidden words hears them everywhere.
        self._utterances += 1
        if self._utterances % _UTTERANCES_A_DECODER == 0:
            self._decoder = vosk.KaldiRecognizer(self._model, RATE)
        # The bell may have cut the last utterance short. After Reset() its sound would leak.
        self._decoder.FinalResult()
        return _Transcription(self._decoder)

    def read_whole(self, sound: Samples) -> Transcript:
        self._choices += 1
        if self._choices % _UTTERANCES_A_DECODER == 0:
            self._second_decoder = vosk.KaldiRecognizer(self._model, RATE)
        return _Transcription(self._second_decoder).settle(sound)

    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> str | None:
        # Vosk drops unknown words from a grammar, and an empty grammar crashes it.
        known = {p.lower(): p for p in phrases if p.split() and all(map(self.knows, p.split()))}
        if not known:
            return None
        grammar = json.dumps([*known, _UNKNOWN], ensure_ascii=False)
        words = _Transcription(vosk.KaldiRecognizer(self._model, RATE, grammar)).settle(sound)
        if any(word.confidence < CERTAINTY.sure for word in words):
            return None
        choice = known.get(" ".join(word.text for word in words))
        return choice if choice and self._confirms(sound, choice, asked) else None

    def _confirms(self, sound: Samples, phrase: str, asked: bool) -> bool:
        """A grammar makes a phrase of half of all other talk, and is sure of it. A free reading
        of such talk is nothing like the phrase."""
        said = text_of(self.read_whole(sound))
        return likeness(said, phrase) >= (CERTAINTY.loosely_alike if asked else CERTAINTY.alike)

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)


class _Transcription:
    def __init__(self, decoder: Any) -> None:
        self._decoder = decoder
        decoder.SetWords(True)  # Not SetPartialWords: it keeps single words out of the partials.
        self._ended: Transcript = ()

    def feed(self, sound: Samples, urgent: bool = False) -> Transcript:
        if self._decoder.AcceptWaveform(pcm16(sound)):
            # Vosk found a pause of its own.
            self._ended += _words(self._decoder.Result())
            return self._ended
        partial = json.loads(self._decoder.PartialResult()).get("partial", "")
        # A partial word comes with no confidence, and "no" may still become "nobody".
        return self._ended + tuple(Word(text, CERTAINTY.sure) for text in partial.split())

    def settle(self, sound: Samples) -> Transcript:
        self.feed(sound)
        self._ended += _words(self._decoder.FinalResult())
        return self._ended


def _words(result: str) -> Transcript:
    found = json.loads(result).get("result", [])
    return tuple(Word(word["word"], word["conf"]) for word in found)
