"""What one player, or the whole table, may know of a round. Nothing else is shown of it."""

from dataclasses import dataclass, replace

from voicegame.rules.bluff.game import Game, Vote, chef, may_play_a_joker, voters, writers
from voicegame.rules.setup import Seat


@dataclass(frozen=True)
class Sight:
    seat: Seat | None
    """None for the whole table."""
    chef: Seat
    answers: tuple[str, ...]
    """Empty while bluffs are written."""
    waiting: tuple[Seat, ...]
    bluff: str | None = None
    own_answer: int | None = None
    vote: Vote | None = None
    jokers: int = 0
    """That can be played now."""


def sight(game: Game, seat: Seat | None) -> Sight:
    assert game.round
    answers = game.round.answers
    waiting = tuple(writers(game) or voters(game))
    public = Sight(seat, chef(game), tuple(answer.text for answer in answers), waiting)
    if seat is None:
        return public
    return replace(
        public,
        bluff=game.round.bluffs[seat],
        own_answer=next((n for n, answer in enumerate(answers) if seat in answer.authors), None),
        vote=game.round.votes[seat],
        jokers=game.jokers[seat] if may_play_a_joker(game, seat) else 0,
    )
