"""The end of a round: the truth, the bluffs, the number spaces."""

from dataclasses import dataclass, replace

from voicegame.rules.bluff.game import Answer, Game, Tally
from voicegame.rules.setup import Seat

FOR_THE_TRUTH = 3
FOR_EACH_VOTE = 2
JOKER_FACTOR = 2


@dataclass(frozen=True)
class Unmasked:
    place: int
    """Among the letters."""
    answer: Answer
    voters: tuple[Seat, ...]
    jokers: tuple[Seat, ...]

    @property
    def authors_gain(self) -> int:
        return FOR_EACH_VOTE * sum(map(self._weight, self.voters))

    def finders_gain(self, seat: Seat) -> int:
        return FOR_THE_TRUTH * self._weight(seat) if self.answer.true else 0

    def _weight(self, seat: Seat) -> int:
        return JOKER_FACTOR if seat in self.jokers else 1


@dataclass(frozen=True)
class CatchUp:
    seats: tuple[Seat, ...]
    spaces: int


@dataclass(frozen=True)
class Reveal:
    lies: tuple[Unmasked, ...]
    """The most believed last."""
    truth: Unmasked
    catch_ups: tuple[CatchUp, ...]


def end_round(game: Game) -> tuple[Game, Reveal]:
    assert game.round
    answers = [_unmask(game, place) for place in range(len(game.round.answers))]
    scores, jokers, tallies = list(game.scores), list(game.jokers), list(game.tallies)
    for each in answers:
        for seat in each.voters:
            scores[seat] += each.finders_gain(seat)
            jokers[seat] -= seat in each.jokers
            tallies[seat] = Tally(tallies[seat].truths + each.answer.true, tallies[seat].fooled)
        for seat in each.answer.authors:
            scores[seat] += each.authors_gain
            tallies[seat] = Tally(tallies[seat].truths, tallies[seat].fooled + len(each.voters))
    catch_ups = []
    for at, space in enumerate(game.setup.board):
        # Pieces never move back, so each number space pays once. A lone player is not last.
        last = tuple(seat for seat, before in enumerate(game.scores) if before < at)
        if space.bonus and last and min(scores) >= at and len(scores) > 1:
            catch_ups.append(CatchUp(last, space.bonus))
            for seat in last:
                scores[seat] += space.bonus
    lies = sorted((a for a in answers if not a.answer.true), key=lambda lie: len(lie.voters))
    truth = next(a for a in answers if a.answer.true)
    return replace(
        game,
        scores=tuple(scores),
        jokers=tuple(jokers),
        tallies=tuple(tallies),
        rounds_played=game.rounds_played + 1,
        round=None,
    ), Reveal(tuple(lies), truth, tuple(catch_ups))


def _unmask(game: Game, place: int) -> Unmasked:
    assert game.round
    cast = {seat: v for seat, v in enumerate(game.round.votes) if v and v.answer == place}
    jokers = tuple(seat for seat, vote in cast.items() if vote.joker)
    return Unmasked(place, game.round.answers[place], tuple(cast), jokers)
