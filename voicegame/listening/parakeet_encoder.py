"""Parakeet's encoder on onnxruntime: sound in, a row of numbers for each 80 ms out."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from voicegame import folders
from voicegame.audio import files
from voicegame.audio.samples import Samples, rms, silence
from voicegame.listening.levels import declipped
from voicegame.listening.spectra import mel_filters
from voicegame.models.parakeet_layout import BANDS, ENCODER, FARTHEST, HEADS, HOP, ROW, WINDOW

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise it reports to Microsoft.
import onnxruntime

Switch = onnxruntime.RunOptions


def session(graph: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # It would print each reading that is given up.
    return onnxruntime.InferenceSession(str(graph), options)


def log_mel(sound: Samples) -> Samples:
    """As Parakeet was trained: each band against its own mean and spread over the sound."""
    sound = np.concatenate([sound[:1], sound[1:] - 0.97 * sound[:-1]])
    padded = np.pad(sound, len(WINDOW) // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(WINDOW))[::HOP][:-1]
    power = np.square(np.abs(np.fft.rfft(frames * WINDOW)))
    bands = np.log(power @ mel_filters(BANDS, len(WINDOW)).T + 2**-24)
    return np.asarray((bands - bands.mean(0)) / (bands.std(0, ddof=1) + 1e-5), np.float32)


def lead_in_file(lang: str) -> Path:
    """Parakeet has no switch for the language, and takes a lone "ja" for "yeah". So two words of
    the language go before each phrase, unless it is English."""
    return folders.shipped("models") / f"parakeet-lead-in-{lang}.flac"


class Encoder:
    def __init__(self, converted: Path, lang: str) -> None:
        self._session = session(converted / ENCODER)
        self._lead_in = silence(0)
        if lead_in_file(lang).exists():
            words = files.read(lead_in_file(lang))
            self._lead_in = np.pad(words / rms(words), (-len(words) % ROW, ROW))

    def __call__(self, sound: Samples, switch: Any = None) -> tuple[Samples, Samples]:
        """What the decoder reads, and what our head does. It raises once another thread has set
        the `Switch` to `terminate`."""
        sound = declipped(sound)
        whole = np.concatenate([self._lead_in, sound / (rms(sound) + 1e-9), silence(2 * ROW)])
        # No microphone gives pure silence, and it would outweigh the speech in each band's spread.
        hiss = np.random.default_rng(0).normal(0, 0.01, len(whole))
        mel = log_mel(np.asarray(0.05 * (whole + hiss), np.float32))
        count = -(-len(mel) * HOP // ROW)
        places = np.arange(count, dtype=np.int64)
        distances = np.arange(1 - count, count, dtype=np.int64).clip(-FARTHEST, FARTHEST)
        pairs = np.tile(places[:, None] - places + count - 1, (HEADS, 1, 1))
        inputs = {"mel": mel[None, None], "distances": distances + FARTHEST, "pairs": pairs}
        encoded, tapped = self._session.run(None, inputs, switch)
        return encoded[len(self._lead_in) // ROW :], tapped[len(self._lead_in) // ROW :]
