"""What several test files use."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.voices import espeak
from voicegame.audio.samples import silence, ticks

spoken = espeak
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


def needs(program):
    if not (found := shutil.which(program)) and not os.environ.get("CI"):
        pytest.skip(f"needs {program}")
    return found or program


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def timeline(*parts):
    """Sounds one after another. A number is that many seconds of quiet."""
    return np.concatenate([silence(ticks(p)) if np.isscalar(p) else p for p in parts])
