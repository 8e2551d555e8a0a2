"""Gathers one language's real and synthetic utterances, each with the times of its words."""

import pickle
import re
import tempfile
from itertools import islice
from pathlib import Path
from random import Random

import ctranslate2
import numpy as np
import onnxruntime
import typer
from rich.progress import track

from training import synthesis
from training.adapter.examples import Utterance
from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, ticks
from voicegame.bench.corpus import Part, read_manifest
from voicegame.listening import whisper_input
from voicegame.models.whisper_conversion import convert

_GARBLED_BELOW = -7.0
"""Mean log probability of a synthetic utterance's tokens, under the published model."""


class Teacher:
    """The published model, which knows when each word ends and how it is capitalised."""

    def __init__(self, whisper: Path, lang: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            convert(whisper, Path(folder), adapter=None)
            self._model = ctranslate2.models.Whisper(folder, intra_threads=1)
        self.tokens = whisper_input.Tokens(whisper)
        self._prompt = self.tokens.prompt(lang)
        self._lang = lang

    def timed(self, sound: Samples, text: str, speaker: str) -> tuple[Utterance, float]:
        """The utterance, and how well the sound fits the text."""
        mel = whisper_input.padded_spectrogram(sound, max(5, int(len(sound) / RATE) + 2))
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        words = self._capitalised(re.findall(r"[\w'-]+", text), encoded if speaker else None)
        pieces = [self.tokens.of(word) for word in words]
        ids = [token for piece in pieces for token in piece]
        found = self._model.align(encoded, self._prompt[:3], [ids], len(sound) // 160)[0]
        starts = dict(reversed(found.alignments))
        # People click and breathe; a synthetic voice is silent around its words.
        start, end = loud_span(sound, 25 if speaker else 35)
        ends = [min(end, starts[n] * ticks(0.02)) for n in np.cumsum([len(p) for p in pieces])]
        utterance = Utterance(sound, self._lang, speaker, words, start, [*ends[:-1], end])
        return utterance, float(np.mean(np.log(np.array(found.text_token_probs) + 1e-9)))

    def _capitalised(self, words: list[str], encoded: object) -> list[str]:
        """Manifests are in lower case, which Whisper would have to learn for no gain."""
        if encoded is not None and self._lang == "de":
            ids = self._model.generate(encoded, [self._prompt], beam_size=1, max_length=64)
            heard = re.findall(r"(?<![.?!] )\b\w+", self.tokens.text(*ids[0].sequences_ids[0]))
            spelt = {word.lower(): word for word in heard[1:]}
            words = [spelt.get(word) or self._shorter(word) for word in words]
        words = [re.sub(r"^i\b", "I", word) for word in words]
        return [words[0][0].upper() + words[0][1:], *words[1:]]

    def _shorter(self, word: str) -> str:
        return min(word, word.capitalize(), key=lambda w: len(self.tokens.of(w)))


def main(
    speech: Path, whisper: Path, piper: Path, out: Path, synthetic: int = 4000, seed: int = 1
) -> None:
    """SPEECH is one language's folder with a manifest. OUT is the file to write."""
    clips = [clip for clip in read_manifest(speech) if clip.part is Part.TRAIN]
    lang, rng = clips[0].lang, Random(seed)
    onnxruntime.set_seed(seed)
    teacher = Teacher(whisper, lang)
    kept = [teacher.timed(files.read(c.path), c.text, c.speaker)[0] for c in track(clips, "real")]
    texts = list(islice(synthesis.texts(lang, teacher.tokens, rng), synthetic))
    for text in track(texts, "synthetic"):
        utterance, fit = teacher.timed(synthesis.speak(text, lang, piper, rng), text, "")
        if fit > _GARBLED_BELOW or len(utterance.words) == 1:
            kept.append(utterance)
    out.write_bytes(pickle.dumps(kept))
    print(f"{len(clips)} real and {len(kept) - len(clips)} synthetic utterances")


if __name__ == "__main__":
    typer.run(main)
