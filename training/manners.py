"""Bends a calm recording into the ways in which people play: by Praat, and by plain filters."""

from collections.abc import Callable
from random import Random

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy import signal

from voicegame.audio.samples import RATE, Samples, rms, ticks

_STEP_S = 0.01
_LONGEST_S = 2.8


def sung(sound: Samples, rng: Random) -> Samples | None:
    """On one note or a few, with a vibrato."""
    notes = [rng.choice([0, 0, 0, 2, -2, -3, 4, -5]) for _ in range(rng.randint(1, 3))]
    height, depth, hertz = rng.uniform(-2, 11), rng.uniform(0.1, 1.8), rng.uniform(4, 7.5)
    own_melody = rng.random() < 0.4

    def melody(seconds: Samples, own: Samples) -> Samples:
        tune = own if own_melody else np.repeat(notes, len(own))[:: len(notes)]
        return height + tune + depth * np.sin(2 * np.pi * hertz * seconds)

    return _resynthesised(sound, rng.uniform(1.4, 4), melody, rng)


def drawn_out(sound: Samples, rng: Random) -> Samples | None:
    glide = [rng.uniform(-4, 6) for _ in range(3)]

    def melody(seconds: Samples, own: Samples) -> Samples:
        return own + np.interp(seconds, np.linspace(0, seconds[-1], len(glide)), glide)

    return _resynthesised(sound, rng.uniform(1.7, 4.5), melody, rng)


def shouted(sound: Samples, rng: Random) -> Samples | None:
    """Higher, brighter and rougher."""
    height, liveliness = rng.uniform(4, 13), rng.uniform(0.7, 1.8)
    raised = _resynthesised(
        sound, rng.uniform(0.85, 1.5), lambda _, own: height + liveliness * own, rng
    )
    if raised is None:
        return None
    bright = signal.lfilter([1, -rng.uniform(0.4, 0.95)], [1, -0.3], raised)
    return 0.3 * np.tanh(bright / np.abs(bright).max() * rng.uniform(1, 5)).astype("f")


def whispered(sound: Samples, rng: Random) -> Samples:
    """Breath in place of the voice: noise, shaped by the smoothed spectrum of each moment."""
    spectra = signal.stft(sound, nperseg=512, noverlap=384)[2]
    cepstra = np.fft.irfft(np.log(np.abs(spectra) + 1e-7), axis=0)
    cepstra[(detail := rng.randint(26, 38)) : 1 - detail] = 0
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(len(sound))
    breath = signal.stft(noise, nperseg=512, noverlap=384)[2]
    shaped = signal.istft(breath * np.exp(np.fft.rfft(cepstra, axis=0).real), noverlap=384)[1]
    thin = signal.sosfilt(
        signal.butter(2, rng.uniform(400, 900), "high", fs=RATE, output="sos"), shaped
    )
    return np.asarray(thin[: len(sound)] * rms(sound) / (rms(thin) + 1e-9), np.float32)


def laughed(sound: Samples, rng: Random) -> Samples | None:
    """In pulses of voice, with breath between them."""
    height, hertz = rng.uniform(1, 8), rng.uniform(4, 6.5)

    def melody(seconds: Samples, own: Samples) -> Samples:
        return height + own + 2 * np.sin(2 * np.pi * hertz * seconds)

    if (voice := _resynthesised(sound, rng.uniform(1, 1.5), melody, rng)) is None:
        return None
    pulses = np.sin(np.pi * hertz * np.arange(len(voice)) / RATE + rng.uniform(0, 3)) ** 2
    gaps = rng.uniform(0.5, 0.9) * pulses.astype("f")
    return voice * (1 - gaps) + 0.5 * gaps * whispered(voice, rng)


def _resynthesised(
    sound: Samples, longer: float, melody: Callable[[Samples, Samples], Samples], rng: Random
) -> Samples | None:
    """`melody` takes the new times and the speaker's own pitch, and gives the new pitch, both in
    semitones from the speaker's median. None where Praat finds no voice."""
    voice = parselmouth.Sound(np.pad(sound, ticks(0.03)).astype(float), RATE)
    pitch = voice.to_pitch(_STEP_S, 70, 500)
    times, hertz = pitch.xs(), pitch.selected_array["frequency"]
    if (voiced := hertz > 0).sum() < 6:
        return None
    # People hold the vowel. A tape that runs slowly holds everything.
    loudness = np.interp(times, (level := voice.to_intensity(100)).xs(), level.values[0])
    held = (
        voiced * 10 ** ((loudness - loudness.max()) / 25) if rng.random() < 0.65 else voiced + 1.0
    )
    added_s = min((longer - 1) * _STEP_S * voiced.sum(), _LONGEST_S - voice.duration)
    stretches = np.maximum(0.7, 1 + held / held.sum() * max(added_s, -0.1) / _STEP_S)
    median = np.median(hertz[voiced])
    own = np.interp(times, times[voiced], 12 * np.log2(hertz[voiced] / median)).clip(-7, 7)
    new = (median * 2 ** (melody(np.cumsum(stretches) * _STEP_S, own) / 12)).clip(70, 620)
    manipulation = call(voice, "To Manipulation", _STEP_S, 70, 500)
    for kind, values in (("Pitch", new), ("Duration", stretches)):
        tier = call(f"Create {kind}Tier", kind, 0, voice.duration)
        for time, value in zip(times, values, strict=True):
            call(tier, "Add point", time, value)
        call([manipulation, tier], f"Replace {kind.lower()} tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0].astype("f")


OF_A_WORD = (sung, sung, drawn_out, drawn_out, shouted, shouted, whispered, laughed)
OF_A_SENTENCE = (shouted, shouted, whispered, laughed)
