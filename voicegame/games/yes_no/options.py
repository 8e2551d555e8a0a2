"""The flags and settings of yes-no."""

from voicegame.games.yes_no.rules.setup import Bell, Mode
from voicegame.host.menus import TEN_MINUTES, Menu
from voicegame.host.plan import ModeSpec
from voicegame.rules.players import MOST_PLAYERS, Level
from voicegame.storage.settings import Option

_SEVERAL = ModeSpec(range(2, MOST_PLAYERS + 1))
_A_GAME_OF_ITS_OWN = ModeSpec(range(1, 2), among_the_games=True)
MODES: dict[str, ModeSpec] = {
    Mode.TRAVEL: _SEVERAL,
    Mode.BOARD: _SEVERAL,
    Mode.SOLO: ModeSpec(range(1, 2)),
    Mode.LADDER: _A_GAME_OF_ITS_OWN,
    Mode.DAILY: _A_GAME_OF_ITS_OWN,
}

MODE_MENU = Menu("mode", ("cards", "board", "car", TEN_MINUTES), stands_for={"quick": TEN_MINUTES})

BELL = Option("bell", Bell, "The device rings, or the players race.", exclusive=True)
CUNNING = Option("cunning", bool, "The host takes up answers, and presses the leader.", True)
PILE = Option("pile", Level, 'One pile of cards for everyone: "child" or "adult".', Level.ANY)
