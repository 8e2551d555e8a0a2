"""Recorded rooms and noises, made-up ones beside them, and what cheap microphones do."""

from itertools import compress
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator
from scipy import fft

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, rms, silence, ticks
from voicegame.bench import scenes
from voicegame.bench.corpus import Part, read_manifest
from workshop import surroundings
from workshop.clips import VOCAL_SOUNDS_KEPT

_KEPT_FOR_THE_BENCHMARK = "kitchen"
_WITH_WORDS = "music-song"
_VOICE_LIKE = ("baby-cry", "dog-bark", "person-sneeze")
_NEARLY_WORDS = ("shouting", "death", "damage")
_RINGING = ticks(0.9)
_COLOURS = 400


def faster(sound: Samples, speed: float) -> Samples:
    return sound if speed == 1 else soxr.resample(sound, RATE * speed, RATE, "QQ")


class Homes:
    FOLDERS = ("home-rooms", "home-noise", "vocal-sounds")

    def __init__(self, speech: Path, rng: Generator) -> None:
        self._rng = rng
        rooms, noises, vocal = (
            [c for c in read_manifest(speech / folder) if c.part is Part.TRAIN]
            for folder in self.FOLDERS
        )
        house = [
            p for p in sorted(speech.glob("rooms/*.flac")) if p.stem != _KEPT_FOR_THE_BENCHMARK
        ]
        self._rooms = [files.read(path) for path in (*house, *house, *(c.path for c in rooms))]
        click = np.eye(1, _RINGING, dtype=np.float32)[0]
        self._made_up_rooms = [surroundings.in_a_room(click, rng) for _ in range(200)]
        household = [files.read(c.path) for c in noises if c.text != _WITH_WORDS]
        self._household = [sound[slice(*loud_span(sound, 40))] for sound in household]
        voiced = [c.text in _VOICE_LIKE for c in noises if c.text != _WITH_WORDS]
        self._voice_like = list(compress(self._household, voiced))
        self._bodily = [
            files.read(clip.path)
            for clip in vocal
            if clip.speaker != VOCAL_SOUNDS_KEPT and clip.text not in _NEARLY_WORDS
        ]
        self._kitchen = [
            files.read(speech / "noise" / f"{name}.flac")[: scenes.TRAINED_ON]
            for name in ("dishes", "dishes", "tap")
        ]
        self._made_up = [surroundings.noise(ticks(6), rng) for _ in range(100)]
        self._made_up += [scenes.rumble(6, rng) for _ in range(15)]

    def room(self) -> Samples:
        """A response that begins with its direct sound. Few are real, so each is varied."""
        rng = self._rng
        rooms = self._rooms if rng.random() < 0.7 else self._made_up_rooms
        room = faster(rooms[rng.integers(len(rooms))], rng.uniform(0.8, 1.25))
        room = room[max(0, scenes.direct_sound(room) - 10) :][:_RINGING].copy()
        room[60:] *= 10 ** (rng.uniform(-8, 3) / 20)
        return room * np.exp(-np.arange(len(room), dtype="f") / RATE * rng.uniform(0, 4))

    def heard(self, sound: Samples, room: Samples | None, colour_db: float) -> Samples:
        """Through the room and a microphone, as loud as before. To save time, what rings on past
        the end comes round to the start."""
        rng, size = self._rng, fft.next_fast_len(len(sound), real=True)
        hertz = np.linspace(20, RATE / 2, _COLOURS)
        octaves = np.log2(hertz / 1000)
        gain_db = np.interp(octaves, np.linspace(-4, 3, 12), rng.normal(0, colour_db, 12))
        gain_db += rng.normal(0, colour_db / 2) * octaves
        if rng.random() < 0.22:  # A telephone's band, or a Bluetooth headset's.
            gain_db -= np.clip((hertz - rng.uniform(3200, 5000)) / 8, 0, 70)
        spectrum = fft.rfft(sound, size)
        gain = np.repeat(10 ** (gain_db.astype("f") / 20), len(spectrum) // _COLOURS + 1)
        spectrum *= gain[: len(spectrum)]
        if room is not None:
            spectrum *= fft.rfft(room, size)
        heard = fft.irfft(spectrum, size)[: len(sound)]
        return heard * (rms(sound) / (rms(heard) + 1e-9))

    def noise(self, count: int) -> Samples:
        """At an RMS of 1 while it sounds."""
        rng = self._rng
        kinds = (self._household, self._kitchen, self._made_up)
        sounds = kinds[rng.choice(3, p=(0.5, 0.22, 0.28))]
        sound = sounds[rng.integers(len(sounds))]
        start = rng.integers(len(sound)) if len(sound) > ticks(2) else 0
        part = sound.take(np.arange(min(len(sound), count * 4 // 3)) + start, mode="wrap")
        level, sound = rms(sound[::16]), faster(part, rng.uniform(0.75, 1.3))
        sound = sound / (max(level, rms(sound)) + 1e-9)
        if len(sound) < min(count, ticks(2)):
            sound = np.concatenate([silence(ticks(rng.uniform(0, 1.5))), sound])
        return np.resize(sound, count)

    def outburst(self) -> Samples:
        """A bark, a cough or a knock, as near and as short as a word. At an RMS of 1."""
        rng = self._rng
        sounds = (self._voice_like, self._bodily, self._household)[
            rng.choice(3, p=(0.5, 0.38, 0.12))
        ]
        sound, length = sounds[rng.integers(len(sounds))], ticks(rng.uniform(0.25, 1))
        starts = rng.integers(max(1, len(sound) - length), size=3)
        part = max((sound[start : start + length] for start in starts), key=rms)
        part = faster(part[:: rng.choice([1, 1, 1, -1])].copy(), np.exp(rng.uniform(-0.45, 0.4)))
        part = part * np.minimum(1, 6 * np.hanning(len(part))).astype("f")
        return part / (rms(part) + 1e-9)

    def recorded(self, sound: Samples) -> Samples:
        """At any level from barely there to far too loud, in 16 bits."""
        rng = self._rng
        peak_db = rng.uniform(0, 34) if rng.random() < 0.12 else rng.uniform(-52, 0)
        sound = sound * (10 ** (peak_db / 20) / (np.abs(sound).max() + 1e-9))
        return (np.rint(np.clip(sound, -1, 1) * 32767) / 32767).astype(np.float32)
