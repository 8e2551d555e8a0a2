"""What Whisper reads: spectrograms of sound, and tokens of text."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voicegame.audio.samples import RATE, Samples, silence
from voicegame.listening.spectra import mel_filters

HOP = 160
_WINDOW = np.hanning(401)[:-1].astype(np.float32)
_BANDS = 80
_PEAK = 1.3
_RANGE = 2.0
_MORE_TO_COME = -1.3
"""Lower than any sound. Padded with it, the adapted model leaves out a word that may go on."""
_STEP = 50
_MARGIN = 10


def padded_spectrogram(sound: Samples, seconds: float) -> Samples:
    """As the published models expect it: the sound, and silence up to `seconds`."""
    mel = _log_mel(np.concatenate([sound, silence(max(0, round(seconds * RATE) - len(sound)))]))
    return np.ascontiguousarray(np.maximum(mel, mel.max() - _RANGE))


def streaming_spectrogram(sound: Samples, ended: bool) -> Samples:
    """As our adapter expects it: hardly longer than the sound, and at one loudness."""
    mel = _log_mel(sound)
    # The lower bound keeps digital silence from being turned up.
    levelled = np.maximum(mel - max(mel.max(), -0.2), -_RANGE) + _PEAK
    padding = _MARGIN + -(mel.shape[1] + _MARGIN) % _STEP
    filling = _PEAK - _RANGE if ended else _MORE_TO_COME
    padded = np.pad(levelled, ((0, 0), (0, padding)), constant_values=filling)
    return np.ascontiguousarray(padded, np.float32)


def _log_mel(sound: Samples) -> Samples:
    padded = np.pad(sound, len(_WINDOW) // 2, "reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(_WINDOW))[::HOP][:-1]
    power = np.square(np.abs(np.fft.rfft(frames * _WINDOW)))
    bands = mel_filters(_BANDS, len(_WINDOW)) @ power.T
    return np.asarray(np.log10(np.maximum(bands, 1e-10)) / 4 + 1, np.float32)


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # A player's name is never a marker.
        added = self._tokenizer.get_added_tokens_decoder()
        self._markers = {token.content: number for number, token in added.items()}
        self.end: int = self._markers["<|endoftext|>"]

    def prompt(self, lang: str) -> list[int]:
        names = ("startoftranscript", lang, "transcribe", "notimestamps")
        return [self._markers[f"<|{name}|>"] for name in names]

    def of(self, words: str) -> list[int]:
        return list(self._tokenizer.encode(f" {words}", add_special_tokens=False).ids)

    def text(self, *tokens: int) -> str:
        return str(self._tokenizer.decode(tokens)).replace("\ufffd", "")
