"""What each game says about its saves: which words they need, and how a player comes out."""

from collections.abc import Callable, Set
from typing import Generic

from voicegame.rules.players import PlayerId
from voicegame.rules.seating import Seating
from voicegame.rules.state import State


class Retention(Generic[State]):
    """As it stands, it suits a state that holds nothing of a player but a name and a score."""

    seating: Seating[State] = Seating()

    def between_rounds(self, game: State) -> State:
        """Without the round in play, and all that was said or written in it."""
        return game

    def trimmed(self, game: State) -> State:
        """Without the words from earlier rounds that no later evening needs."""
        return game

    def without_words(
        self, game: State, players: Set[PlayerId], names_one: Callable[[str], bool]
    ) -> State:
        """Without what these players said or wrote, and whatever `names_one` who is forgotten."""
        return game

    def without_records(self, game: State, players: Set[PlayerId]) -> State:
        """They have left, and may be gone from the roster and the scores."""
        return game
