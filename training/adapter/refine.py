"""Goes on training an adapter, on many real voices, in recorded homes, through bad microphones."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import typer
from numpy.random import Generator
from safetensors.torch import load_file, save_file

from training import origin, recordings
from training.adapter.examples import Example, Examples, Utterance
from training.adapter.network import AdaptedWhisper
from training.adapter.train import fit
from training.homes import Homes
from training.recordings import Recording
from training.spotter.examples import group_of
from voicegame.audio.samples import Samples, rms, silence, ticks

_FRAMES_IN_A_PASS = 1000
_LONGEST = ticks(2.8)
_SHARES = {
    "en foul": 0.14,
    "en hard word": 0.14,
    "en word": 0.06,
    "nine": 0.08,
    "de word": 0.08,
    "de foul": 0.03,
    "de sentence": 0.03,
    "en sentence": 0.1,
    "en synthetic": 0.16,
    "de synthetic": 0.18,
}


def _utterance(said: Recording, group: str) -> Utterance:
    lang, text = ("de", "nein") if group == "nine" else (said.lang, said.text)
    words = re.findall(r"[\w'-]+", re.sub(r"\bi\b", "I", text[0].upper() + text[1:]))
    return Utterance(said.sound, lang, said.speaker, words, said.start, [said.end] * len(words))


class HomeExamples(Examples):
    def __init__(self, said: list[Recording], homes: Homes, rng: Generator) -> None:
        self._homes, self._rng = homes, rng
        self._groups: dict[str, list[Utterance]] = {group: [] for group in _SHARES}
        for one in said:
            if (group := group_of(one)) in _SHARES and one.end - one.start < _LONGEST:
                self._groups[group].append(_utterance(one, group))

    def draw(self) -> Example:
        rng = self._rng
        group = self._groups[rng.choice(list(_SHARES), p=list(_SHARES.values()))]
        said = self._in_another_voice(group[rng.integers(len(group))])
        if said.words == ["Nein"] and rng.random() < 0.4:
            said = replace(said, lang="en", words=["Nine"])
        if rng.random() < 0.14:
            noise = np.pad(self._homes.outburst(), ticks(0.25))
            return Example(self._recorded(noise, slice(None)), said.lang, [], rng.random() < 0.6)
        lead = ticks(rng.uniform(0.2, 0.4))
        sound = np.concatenate([silence(lead), said.sound, silence(ticks(1))])[said.start :]
        end = said.ends[-1] - said.start + lead
        # The words of a sentence have no times here, so only a lone word is ever cut short.
        if len(said.words) == 1 and end - lead > ticks(0.25) and rng.random() < 0.1:
            cut, words, ended = int(rng.integers(lead + ticks(0.15), end - ticks(0.08))), [], False
        else:
            cut, words, ended = end + ticks(rng.uniform(0.04, 0.3)), said.words, rng.random() < 0.6
        sound = self._recorded(sound[: end + ticks(1)], slice(lead, end))
        return Example(sound[:cut], said.lang, words, ended)

    def _recorded(self, sound: Samples, speech: slice) -> Samples:
        rng, homes = self._rng, self._homes
        sound = homes.heard(sound, homes.room() if rng.random() < 0.65 else None, rng.uniform(0, 3))
        sound = sound / (rms(sound[speech]) + 1e-9)
        if rng.random() < 0.7:
            sound = sound + homes.noise(len(sound)) * 10 ** (-rng.uniform(6, 25) / 20)
        if rng.random() < 0.18:
            return np.clip(sound / np.abs(sound).max() * 10 ** (rng.uniform(15, 34) / 20), -1, 1)
        return homes.recorded(sound)


def main(
    speech: Path,
    whisper: Path,
    adapter: Path,
    out: Path,
    prepared: list[Path],
    steps: int = 1300,
    rate: float = 3e-4,
    seed: int = 1,
) -> None:
    """PREPARED are the files that training.recordings wrote."""
    rng, network = np.random.default_rng(seed), AdaptedWhisper(whisper, torch.float32)
    before = load_file(adapter)
    for name, weight in before.items():
        network.adapter[name.removeprefix("model.")] = weight.float().requires_grad_()
    examples = HomeExamples(recordings.load(prepared), Homes(speech, rng), rng)
    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, examples, whisper, out, steps, rate, _FRAMES_IN_A_PASS)
        # So few different words make it forget others. Halfway back, it keeps most of both.
        save_file({name: (before[name] + w) / 2 for name, w in load_file(out).items()}, out)


if __name__ == "__main__":
    typer.run(main)
