"""What several test files use."""

import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import loud_span, silence, ticks

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "voicegame"]
TYPED = ["--input", "keyboard", "--output", "text"]


def voicegame(*arguments, typed="", before=()):
    """Runs the real program. No run may end in a traceback."""
    data = typed.encode() if isinstance(typed, str) else typed
    command = [*map(str, before), *PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=300)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@cache
def spoken(text, voice="en-us"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(["espeak-ng", "-v", voice, "-s", "150", "-w", path, text], check=True)
        sound = files.read(path)
    return sound[slice(*loud_span(sound, 45))]


def timeline(*parts):
    """Sounds one after another. A number is that many seconds of quiet."""
    return np.concatenate([silence(ticks(p)) if np.isscalar(p) else p for p in parts])
