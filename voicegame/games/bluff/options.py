"""The flags and settings of bluff."""

from dataclasses import replace

from voicegame.games.bluff.rules.game import FEWEST_WHO_WHISPER
from voicegame.host.menus import Menu
from voicegame.host.plan import ModeSpec
from voicegame.rules.players import MOST_PLAYERS
from voicegame.storage.settings import Option

WRITTEN, SPOKEN, ALOUD = "written", "spoken", "aloud"
_ALOUD = ModeSpec(on_resuming=True)
_SPOKEN = ModeSpec(range(FEWEST_WHO_WHISPER, MOST_PLAYERS + 1), whispered=True)
MODES = {WRITTEN: ModeSpec(typed=True), SPOKEN: _SPOKEN, ALOUD: _ALOUD, "solo": _ALOUD}

MODE_MENU = Menu("bluff_mode", (WRITTEN, ALOUD, "car"), ("at_home",), context="place")
PLACE_MENU = Menu("place", ("at_home", "car"))
ALL_MODES_MENU = replace(MODE_MENU, options=(WRITTEN, SPOKEN, ALOUD, "car"))
BY_VOICE_MENU = replace(PLACE_MENU, options=(ALOUD, SPOKEN, "car"), unsaid=("at_home",))

JOKERS = Option("jokers", bool, "In bluff, three jokers for each player.", True)
EVERYONE_PLAYS = Option(
    "everyone_plays", bool, "In bluff, the chef bluffs and votes too.", False, suggestive=True
)
