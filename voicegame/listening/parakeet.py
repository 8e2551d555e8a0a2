"""Parakeet has the last word. Whisper follows an answer as it is spoken, and picks phrases.

Whisper stays for the early bell, and because spotter, Whisper and Parakeet together are more often
right than two of them.
"""

from collections.abc import Sequence
from concurrent import futures
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from voicegame import folders
from voicegame.audio.samples import Samples
from voicegame.listening.decision import SetUp, weights_for
from voicegame.listening.parakeet_decoder import Decoder
from voicegame.listening.parakeet_encoder import Encoder, Switch
from voicegame.listening.recogniser import Reader, Recogniser, Rereading, Transcription
from voicegame.listening.spotter import Spotting
from voicegame.listening.transcript import MUMBLE, Transcript, text_of
from voicegame.locales.language import Language
from voicegame.problem import Problem


class Head:
    """Our small network on the encoder. It hears speech, and the spotter's sounds."""

    def __init__(self, sounds: Sequence[str]) -> None:
        with safe_open(folders.shipped("models") / "parakeet-head.safetensors", "numpy") as file:
            self._weights = {n: file.get_tensor(n).astype(np.float32) for n in file.keys()}  # noqa: SIM118
            taught = file.metadata()["sounds"].split()
        self._columns = {sound: 1 + taught.index(sound) for sound in sounds if sound in taught}

    def __call__(self, tapped: Samples) -> Spotting:
        x = np.maximum(self._layer("first", tapped), 0)
        padded = np.pad(x, ((1, 1), (0, 0)))
        x += np.maximum(self._layer("around", np.hstack([padded[:-2], x, padded[2:]])), 0)
        odds = np.exp(self._layer("output", x).astype(float)).sum(axis=0)
        total = 1 + odds[list(self._columns.values())].sum()
        chances = {sound: float(odds[column] / total) for sound, column in self._columns.items()}
        return Spotting(float(odds[0] / (1 + odds[0])), chances)

    def _layer(self, name: str, x: Samples) -> Samples:
        return np.asarray(x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])


class ParakeetReader:
    def __init__(self, converted: Path, language: Language) -> None:
        try:
            self._encoder = Encoder(converted, language.code)
            self._decoder = Decoder(converted, language.speech.letters)
        except Exception as error:  # onnxruntime and the tokenizer raise nothing narrower.
            raise Problem(
                f"The Parakeet model in {converted.parent} is damaged. "
                f"Remove it and get it again: voicegame models remove {converted.parent.name}"
            ) from error
        self._head = Head(list(language.speech.sounds))
        self._thread = futures.ThreadPoolExecutor(1, "parakeet")
        self._switch = Switch()
        self._newest: list[Rereading] = []

    def begin(self, sound: Samples, sought: Sequence[str]) -> Rereading:
        self._switch.terminate = True
        self._switch = Switch()
        self._newest = [self._thread.submit(self._read, sound, sought, self._switch)]
        return self._newest[0]

    def wait(self, seconds: float) -> None:
        futures.wait(self._newest, max(0, seconds))

    def read(self, sound: Samples) -> Transcript:
        """After the reading that is under way, which an answer may still need."""
        words, spotting = self._thread.submit(self._read, sound, ()).result()
        return words if text_of(words) or spotting.speech < 0.5 else MUMBLE

    def _read(
        self, sound: Samples, sought: Sequence[str], switch: Any = None
    ) -> tuple[Transcript, Spotting]:
        encoded, tapped = self._encoder(sound, switch)
        return self._decoder.read(encoded, sought), self._head(tapped)


class Parakeet:
    def __init__(self, first_pass: Recogniser, reader: ParakeetReader) -> None:
        self._first_pass, self._reader = first_pass, reader
        self.weights = weights_for(SetUp.PARAKEET)
        self.reader: Reader | None = reader

    def transcribe(self) -> Transcription:
        return self._first_pass.transcribe()

    def read_whole(self, sound: Samples) -> Transcript:
        return self._reader.read(sound)

    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> str | None:
        return self._first_pass.choose(sound, phrases, asked, lead)
