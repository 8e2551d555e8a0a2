"""What one player, or the whole table, may know of a round. Nothing else is shown of it."""

from dataclasses import dataclass, replace

from voicegame.games.bluff.rules.game import Game, Vote, may_play_a_joker, voters, writers
from voicegame.games.bluff.rules.moves import on_offer
from voicegame.rules.players import PlayerId


@dataclass(frozen=True)
class PlayerView:
    answers: tuple[str, ...]
    """Empty while bluffs are written."""
    waiting: tuple[PlayerId, ...]
    bluff: str | None = None
    own_answer: int | None = None
    vote: Vote | None = None
    jokers: int = 0
    """That can be played now."""
    on_offer: tuple[str, ...] = ()
    turned_back: bool = False
    """Whether they wrote the truth, and still have to write a lie."""


def view_for(game: Game, player: PlayerId | None) -> PlayerView:
    """With no player, the whole table's."""
    assert game.round
    answers = game.round.answers
    waiting = tuple(writers(game) or voters(game))
    public = PlayerView(tuple(answer.text for answer in answers), waiting)
    if player is None:
        return public
    return replace(
        public,
        bluff=game.round.bluffs.get(player),
        own_answer=next((n for n, answer in enumerate(answers) if player in answer.authors), None),
        vote=game.round.votes.get(player),
        jokers=game.tallies[player].jokers if may_play_a_joker(game, player) else 0,
        on_offer=on_offer(game, player),
        turned_back=player in game.round.turned_back and player in writers(game),
    )
