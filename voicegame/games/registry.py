"""The games. The first is played if nobody chooses."""

from voicegame.games.bluff.spec import BLUFF
from voicegame.games.yes_no.spec import YES_NO

GAMES = {game.name: game for game in (YES_NO, BLUFF)}
