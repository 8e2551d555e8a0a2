"""What the microphone's samples say about noise, level and clipping."""

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.doctor.findings import Finding, Grade
from voicegame.listening.levels import clips, powers_db
from voicegame.listening.parameters import LOUDNESS

# Decibels are below full scale, in the band of speech. No real microphone has tuned them.
_SILENT_DB = -90
_NOISY_DB = -40
_CLEAR_OF_THE_NOISE_DB = 15

INPUT_LEVEL = "the input level in the system's sound settings (on a Pi: alsamixer)"


def floor_db(quiet: Samples) -> float:
    """Hardly moved by a cough, or by a screen reader."""
    return float(np.percentile(powers_db(quiet), LOUDNESS.floor_percentile))


def noise(quiet: Samples) -> Finding:
    floor = floor_db(quiet)
    figure = "" if floor < _SILENT_DB else f" ({below_the_limit(floor)})"
    advice = (
        "Turn off music, fans and taps, or move the microphone away from them. "
        f"If the room is quiet to your ears, turn down {INPUT_LEVEL}."
    )
    if floor > LOUDNESS.too_loud_db:
        return Finding(Grade.PROBLEM, "Noise", f"It is too loud to hear answers{figure}.", advice)
    if floor > _NOISY_DB:
        text = f"The room is noisy{figure}, so soft answers may be missed."
        return Finding(Grade.WARNING, "Noise", text, advice)
    return Finding(Grade.GOOD, "Noise", f"The room is quiet enough{figure}.")


def level(speech: Samples, floor: float) -> Finding:
    loudest = float(powers_db(speech).max())
    figure = below_the_limit(loudest)
    if clips(speech):
        text = "Your voice is too loud for the microphone, which clips and distorts it."
        return Finding(Grade.WARNING, "Level", text, f"Sit further away, or lower {INPUT_LEVEL}.")
    if loudest < LOUDNESS.faint_db:
        text = f"Your voice is faint ({figure})."
        return Finding(Grade.WARNING, "Level", text, f"Sit closer, or raise {INPUT_LEVEL}.")
    if loudest - floor < _CLEAR_OF_THE_NOISE_DB:
        text = f"Your voice is only {loudest - floor:.0f} decibels above the room's noise."
        return Finding(Grade.WARNING, "Level", text, "Put the microphone closer to the players.")
    return Finding(Grade.GOOD, "Level", f"Your voice is loud enough ({figure}), with no clipping.")


def below_the_limit(decibels: float) -> str:
    """In words, because screen readers often drop a minus sign."""
    return f"{max(0, -decibels):.0f} decibels below the microphone's limit"
