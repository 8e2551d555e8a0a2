"""Runs the real program in a fork of a process that has already imported it.

The tests start it hundreds of times, and most of a start is imports and our own files.
"""

import os
import sys

import voicegame.cli.evening  # noqa: F401
from voicegame.__main__ import main
from voicegame.cli import app, games  # noqa: F401
from voicegame.decks.selection import Decks
from voicegame.games.registry import GAMES
from voicegame.locales import language
from voicegame.text_files import decode
from voicegame.understanding.network import network_for

decode(b"Its first call loads a model.")
for code in language.codes():
    network_for(code)
    for game in GAMES.values():
        language.load(code).with_words(game.words)
_OURS = {
    (game, code): games.decks().ours(game, code) for game in GAMES for code in language.codes()
}
Decks.ours = lambda _, game, code: list(_OURS[game, code])


def run(arguments, environment, streams):
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR), descriptor)
    sys.argv = ["voicegame", *arguments]
    main()
