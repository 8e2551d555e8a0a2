"""The real program, with the game added to its list."""

from tests.riddles import RIDDLES
from voicegame.__main__ import main
from voicegame.games.registry import GAMES

GAMES[RIDDLES.name] = RIDDLES
main()
