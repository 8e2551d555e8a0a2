"""How the ladder's askers sound. Their words lie beside this file, one for each language."""

from pathlib import Path

from voicegame.games.yes_no.rules import ladder
from voicegame.games.yes_no.rules.game import Game
from voicegame.speaking.characters import InCharacter, Timbre

FOLDER = Path(__file__).parent

TIMBRES = {
    "granny": Timbre(1, 0.92, 7, 0.5),
    "parrot": Timbre(4, 1.05, 70, 0.3),
    "zebra": Timbre(2),
    "robot": Timbre(-2, 0.97, 45, 0.9),
    "pirate": Timbre(-4, 1, 30, 0.4),
    "auctioneer": Timbre(-1.5, 1.08),
    "ghost": Timbre(1.5, 0.88, 4.5, 0.6),
    "queen": Timbre(2.5, 0.92),
    "fox": Timbre(-2.5, 1.08),
    "detective": Timbre(-3.5, 0.95),
    "witch": Timbre(3, 1, 11, 0.5),
    "reporter": Timbre(0.5, 1.05),
    "painter": Timbre(-1, 0.88),
    "giant": Timbre(-6, 0.88),
    "mouse": Timbre(5.5),
    "vampire": Timbre(-4.5, 0.9, 6, 0.3),
    "owl": Timbre(-2, 0.92, 9, 0.3),
    "alien": Timbre(3.5, 1, 110, 0.7),
    "judge": Timbre(-3, 1.02),
    "dragon": Timbre(-5.5, 0.9, 25, 0.5),
}


def as_asked(game: Game, words: str) -> str:
    """On the ladder, in the asker's voice."""
    asker = ladder.asker(game)
    return InCharacter(words, TIMBRES[asker.key]) if asker else words
