"""Runs the real program in a fork of a process that has already imported it.

The tests start it hundreds of times, and most of a start is imports.
"""

import os
import sys

import voicegame.cli.evening  # noqa: F401
from voicegame.__main__ import main
from voicegame.cli import app  # noqa: F401
from voicegame.text_files import decode

decode(b"Its first call loads a model.")


def run(arguments, environment, streams):
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR), descriptor)
    sys.argv = ["voicegame", *arguments]
    main()
