"""The flags and settings of bluff."""

from voicegame.host.menus import Menu
from voicegame.host.plan import ModeSpec
from voicegame.storage.settings import Option

WRITTEN, ALOUD = "written", "aloud"
_ALOUD = ModeSpec(on_resuming=True)
MODES = {WRITTEN: ModeSpec(typed=True), ALOUD: _ALOUD, "solo": _ALOUD}

MODE_MENU = Menu("bluff_mode", (WRITTEN, ALOUD, "car"), ("at_home",), context="place")
PLACE_MENU = Menu("place", ("at_home", "car"))

JOKERS = Option("jokers", bool, "In bluff, three jokers for each player.", True)
EVERYONE_PLAYS = Option(
    "everyone_plays", bool, "In bluff, the chef bluffs and votes too.", False, suggestive=True
)
