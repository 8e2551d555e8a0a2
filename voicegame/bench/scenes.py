"""Puts a clip into a room and into noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, convolve, loud_span, pcm16, rms, silence, ticks
from voicegame.bench.corpus import Clip, Part, read_manifest
from voicegame.locales import language
from voicegame.problem import Problem

NAMES = ("quiet", "kitchen", "car", "babble", "home", "soft", "clipped", "television")
USUAL = NAMES[:4]
LEAD = ticks(2)
"""The scene's noise before the question ends, and after the clip."""
TRAINED_ON = ticks(12)
"""So much of the start of the dishes and of the tap was trained on."""
_PROGRAMMES, _SENTENCES_A_PROGRAMME = 12, 5


@dataclass(frozen=True)
class Scene:
    name: str
    rooms: Sequence[Samples] = ()
    noises: Sequence[Samples] = ()
    """Each clip gets one of each, by chance."""
    snr_db: float = 10
    peak_db: float | None = None
    """The microphone's gain puts the peak here. Above 0, it clips."""

    def around(self, clip: Samples, rng: Generator) -> Samples:
        """LEAD samples of the scene, the clip in it, and the scene until any turn has ended."""
        wet = in_the_room(clip, _one_of(self.rooms, rng)) if self.rooms else clip
        sound = np.concatenate([silence(LEAD), wet, silence(3 * LEAD)])
        if self.noises:
            noise = _one_of(self.noises, rng)
            noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(sound))
            # Levels compare the RMS of whole clips: the speech and the noise that lies under it.
            # The lower bound keeps a bark from being turned up because the clip lies in its pause.
            under = max(rms(noise[LEAD : LEAD + len(clip)]), rms(noise) / 2)
            sound = sound + noise * rms(wet[: len(clip)]) / under * 10 ** (-self.snr_db / 20)
        peak = float(np.abs(sound).max()) + 1e-9
        if self.peak_db is None:
            return np.asarray(sound / max(1, peak), np.float32)
        recorded = pcm16(np.asarray(sound * 10 ** (self.peak_db / 20) / peak, np.float32))
        return np.asarray(np.frombuffer(recorded, "<i2") / 32767, np.float32)


def _one_of(sounds: Sequence[Samples], rng: Generator) -> Samples:
    return sounds[int(rng.integers(len(sounds)))]


def in_the_room(sound: Samples, room: Samples) -> Samples:
    """As loud as before, and no later: the room's direct sound is moved to its start."""
    wet = convolve(sound, room)[direct_sound(room) :]
    return wet * (rms(sound) / (rms(wet[: len(sound)]) + 1e-9))


def direct_sound(room: Samples) -> int:
    return int(np.argmax(np.abs(room) > 0.5 * np.abs(room).max()))


def rumble(seconds: float, rng: Generator) -> Samples:
    """A car: brown noise through a low-pass at 500 Hz, and an engine that speeds up and slows."""
    count = ticks(seconds)
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 30)
    road = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) / hertz / np.hypot(1, hertz / 500))
    phase = 2 * np.pi * np.cumsum(70 + 15 * np.sin(np.arange(len(road)) / RATE / 3)) / RATE
    engine = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 5))
    return np.asarray(0.05 * (road / road.std() + 0.5 * engine), np.float32)


def load(name: str, surroundings: Path, room: str = "kitchen", part: Part | None = None) -> Scene:
    """`surroundings` holds the folders of rooms and noises. Unless the `part` is one for training
    or tuning, homes and programmes are the held-out ones."""
    part = part or Part.HELD_OUT

    def needed(relative: str) -> Path:
        if not (surroundings / relative).is_file():
            raise Problem(f"The {name} scene needs {surroundings / relative}.")
        return surroundings / relative

    def clips(folder: str, *parts: Part) -> list[Clip]:
        listed = read_manifest(needed(f"{folder}/manifest.tsv").parent)
        if not (chosen := [clip for clip in listed if clip.part in parts]):
            raise Problem(f"The {name} scene needs {part} clips in {surroundings / folder}.")
        return chosen

    match name:
        case "kitchen":
            kitchen, dishes = needed(f"rooms/{room}.flac"), files.read(needed("noise/dishes.flac"))
            unheard = dishes[TRAINED_ON:] if len(dishes) > 2 * TRAINED_ON else dishes
            return Scene(name, [files.read(kitchen)], [unheard])
        case "car":
            return Scene(name, noises=[rumble(30, np.random.default_rng(0))], snr_db=0)
        case "babble":
            return Scene(name, noises=[files.read(needed("noise/babble.flac"))])
        case "home":
            rooms = clips("home-rooms", part, Part.TRAIN if part is Part.TUNE else part)
            noises = [_trimmed(clip) for clip in clips("home-noise", part)]
            return Scene(name, [files.read(clip.path) for clip in rooms], noises)
        case "soft" | "clipped":
            return Scene(name, peak_db=-50 if name == "soft" else 30)
        case "television":
            return Scene(name, noises=_programmes(clips("en", part)), snr_db=15)
    return Scene(name)


def _trimmed(clip: Clip) -> Samples:
    sound = files.read(clip.path)
    return sound[slice(*loud_span(sound, 40))]


def _programmes(clips: Sequence[Clip]) -> list[Samples]:
    """Read sentences with hardly a pause. They have no foul: in a single clip, nothing would tell
    it from a soft player's."""
    clean = [clip for clip in clips if not language.load(clip.lang).vocabulary.slip(clip.text)]
    talk = [clip for clip in clean if " " in clip.text and not clip.child] or list(clips)
    chance = Random(0)
    sentences = (
        [*map(_trimmed, chance.choices(talk, k=_SENTENCES_A_PROGRAMME))] for _ in range(_PROGRAMMES)
    )
    return [np.concatenate([one / rms(one) for one in programme]) for programme in sentences]
