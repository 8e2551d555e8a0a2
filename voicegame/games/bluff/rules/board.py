"""The board: which card each space calls for, and where the number spaces are."""

from dataclasses import dataclass
from itertools import cycle, islice

from voicegame.games.bluff.rules.cards import Category

# Spaces from the start to the finish. Laid out with: voicegame simulate bluff --to N
LENGTHS = {"long": 48, "short": 18}
_KINDS = {"b": Category.BLUE, "y": Category.YELLOW, "r": Category.PICTURE}
# Aloud, pieces move only in threes, so every third space must go through the colours too.
_PATTERN = ("y1", "b2", "y3", "r", "b1", "r", "b3", "y2", "b2", "y3", "r")
_NUMBER_SPACES = ((4, 0.35), (5, 0.68))
"""What each is worth, and its share of the way."""
_SHORTEST_WITH_NUMBERS = 15
"""On a shorter board, the last player would be carried to the finish."""


@dataclass(frozen=True)
class Space:
    kind: Category | None
    """None at the start, where the chef chooses."""
    question: int = 1
    bonus: int = 0


Board = tuple[Space, ...]
"""From the start to the last space before the finish."""


def lay_out(length: int) -> Board:
    bonuses = {round(share * length): worth for worth, share in _NUMBER_SPACES}
    if length < _SHORTEST_WITH_NUMBERS:
        bonuses = {}
    spaces = enumerate(islice(cycle(_PATTERN), length - 1), 1)
    return (
        Space(None),
        *(Space(_KINDS[code[0]], int(code[1:] or 1), bonuses.get(at, 0)) for at, code in spaces),
    )
