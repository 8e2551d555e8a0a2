"""Whether the host can speak. The cache is left out, because it would hide a broken voice."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec

import numpy as np

from voicegame import native
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, ticks
from voicegame.doctor import models
from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.locales.language import Language
from voicegame.models import packages
from voicegame.models.catalogue import Engine
from voicegame.models.store import Store
from voicegame.problem import Problem
from voicegame.speaking.renderer import Renderer

Speak = Callable[[str], Samples]
"""Gives the text at VOICE_RATE."""

_NATURAL, _SYSTEM = "Natural voice", "System voice"
_MARGIN = ticks(0.3)


def as_heard(spoken: Samples) -> Samples:
    """As a microphone would give it: at its rate, softer, and with quiet around it."""
    return np.pad(resample(spoken, VOICE_RATE, RATE) / 2, _MARGIN)


def working(
    stack: ExitStack, store: Store, language: Language, needed: bool, report: Report
) -> list[Speak]:
    """The game's voice comes first. They last as long as the `stack`."""
    candidates: list[tuple[str, Renderer, str]] = []
    if not find_spec("piper"):
        advice = "For a friendlier voice than the system's, install again, with the extra [piper]."
        report.add(Finding(Grade.NOTE, _NATURAL, "Piper is not installed.", advice))
    elif folder := store.installed(Engine.PIPER, language):
        piper = Renderer("piper", str(packages.piper_file(folder) or folder))
        candidates.append((_NATURAL, piper, models.get_it_again(folder.name)))
    else:
        text = "It is not installed, so the host speaks with the system's robot voice."
        report.add(Finding(Grade.NOTE, _NATURAL, text, models.get_it(language.speech.piper)))
    advice = "On Debian, run: sudo apt install espeak-ng. Elsewhere, add a voice for the language."
    candidates.append((_SYSTEM, Renderer("system", *language.speech.system_voices), advice))
    for _, renderer, _ in candidates:  # They load side by side.
        stack.callback(renderer.close)
        renderer.start()

    voices: list[Speak] = []
    for topic, renderer, advice in candidates:
        began = time.perf_counter()
        try:
            renderer.render(language.lines["welcome"][0])
        except Problem as problem:
            last_hope = needed and topic == _SYSTEM and not voices
            grade = Grade.PROBLEM if last_hope else Grade.WARNING
            advice = "" if native.remedy(str(problem)) else advice  # It brings its own.
            report.add(Finding(grade, topic, f"It does not work ({problem}).", advice))
        else:
            role = "It works, as a spare." if voices else "It works, and the host speaks with it."
            timing = {f"{topic.lower().replace(' ', '_')}_first_line": time.perf_counter() - began}
            report.add(Finding(Grade.GOOD, topic, role, seconds=timing))
            voices.append(cache(renderer.render))
    return voices
