"""What is to be played."""

from dataclasses import dataclass

from voicegame.rules.players import MOST_PLAYERS, Player
from voicegame.storage.games import SavedGame


@dataclass(frozen=True)
class ModeSpec:
    """What must be known of a game's --mode before the game begins."""

    seats: range = range(1, MOST_PLAYERS + 1)
    typed: bool = False
    """The players write, which is for several and not for a car."""
    whispered: bool = False
    """The players tell secrets to a microphone, which is not for a car either."""
    on_resuming: bool = False
    """A saved game can change to it."""
    among_the_games: bool = False
    """The menu of games offers it to a table that it fits, by its name in the game's choices."""


@dataclass(frozen=True)
class Plan:
    """What is settled so far. What is None is still to be asked."""

    players: tuple[Player, ...] | None = None
    game: str | None = None
    mode: str | None = None
    """A game passes over one that is not its own."""
    length: str | None = None
    car: bool | None = None


@dataclass(frozen=True)
class PlayOptions:
    """What was settled before the host said a word."""

    plan: Plan
    seed: int
    repeatable: bool = False
    """The seed alone deals the cards, whatever was heard before."""
    target: int | None = None
    decks: tuple[str, ...] = ()
    cards: str | None = None
    ask_language: bool = False
    joining: bool = False
    """The players have already said that they are a new table."""
    asides: frozenset[str] = frozenset()
    """What else they have told, at a menu in another language."""
    resuming: SavedGame | None = None
    gone_after_s: float | None = None
    """A silent pause of this length ends the evening, and so does a silent beginning."""
