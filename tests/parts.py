"""What several test files use."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

from tests import forked
from voicegame.audio.samples import silence, ticks
from voicegame.cli.games import CARD_FORMATS, saves_in
from voicegame.decks.deck import Deck
from voicegame.decks.selection import Decks
from voicegame.storage.database import Database
from workshop.voices import espeak

spoken = espeak
ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "voicegame"]
WITH_RIDDLES = [sys.executable, "-m", "tests.riddles"]
TYPED = ["--input", "keyboard", "--output", "text"]


_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", "tests.forked"])


def _forked(arguments, data):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        for path, content in zip(streams, (data, b"", b""), strict=True):
            path.write_bytes(content)
        process = _FORKS.Process(target=forked.run, args=(arguments, dict(os.environ), streams))
        process.start()
        process.join(300)
        process.kill()
        printed = (path.read_bytes() for path in streams[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def voicegame(*arguments, typed="", before=(), program=None, cwd=ROOT):
    """Runs the real program. No run may end in a traceback."""
    data, arguments = typed.encode() if isinstance(typed, str) else typed, [*map(str, arguments)]
    if before or program:
        command = [*map(str, before), *(program or PROGRAM), *arguments]
        done = subprocess.run(command, input=data, capture_output=True, timeout=300, cwd=cwd)
    else:
        done = _forked(arguments, data)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def program_with(constants):
    """The real program, with its patience lengthened so that no load on the machine matters."""
    lines = [
        f"import voicegame.{module} as m; assert m.{name}; m.{name} = {value}"
        for path, value in constants.items()
        for module, _, name in [path.rpartition(".")]
    ]
    return [sys.executable, "-c", "\n".join([*lines, "import voicegame.__main__ as m; m.main()"])]


def needs(program):
    if not (found := shutil.which(program)) and not os.environ.get("CI"):
        pytest.skip(f"needs {program}")
    return found or program


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def timeline(*parts):
    """Sounds one after another. A number is that many seconds of quiet."""
    return np.concatenate([silence(ticks(p)) if np.isscalar(p) else p for p in parts])


def cards_in(path, asked=None):
    return Deck(path, CARD_FORMATS, asked).cards()


def chosen(game, lang, named=(), choice=None, notify=print):
    return Decks(CARD_FORMATS, notify).cards(game, lang, tuple(map(str, named)), choice)


def saves_at(path):
    return saves_in(Database(path, None), pytest.fail)
