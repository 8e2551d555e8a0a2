"""The end of a round: the truth, the bluffs, the number spaces."""

from collections import Counter
from dataclasses import dataclass, replace

from voicegame.games.bluff.rules.game import Game, LetteredAnswer, chef_of_the_round
from voicegame.rules.players import PlayerId

FOR_THE_TRUTH = 3
FOR_EACH_VOTE = 2
JOKER_FACTOR = 2


@dataclass(frozen=True)
class Unmasked:
    place: int
    """Among the letters."""
    answer: LetteredAnswer
    voters: tuple[PlayerId, ...]
    jokers: tuple[PlayerId, ...]

    @property
    def authors_gain(self) -> int:
        return FOR_EACH_VOTE * sum(map(self._weight, self.voters))

    def finders_gain(self, player: PlayerId) -> int:
        return FOR_THE_TRUTH * self._weight(player) if self.answer.true else 0

    def _weight(self, player: PlayerId) -> int:
        return JOKER_FACTOR if player in self.jokers else 1


@dataclass(frozen=True)
class CatchUp:
    players: tuple[PlayerId, ...]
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
    scores, tallies = dict(game.scores), dict(game.tallies)
    for each in answers:
        for player in each.voters:
            scores[player] += each.finders_gain(player)
            old = tallies[player]
            jokers = old.jokers - (player in each.jokers)
            tallies[player] = replace(old, truths=old.truths + each.answer.true, jokers=jokers)
        for player in each.answer.authors:
            scores[player] += each.authors_gain
            tallies[player] = replace(
                tallies[player], fooled=tallies[player].fooled + len(each.voters)
            )
    seated, catch_ups = game.roster.seated, {}
    for at, space in enumerate(game.setup.board):
        if space.bonus and at not in game.paid and len(seated) > 1:  # A lone player is not last.
            last = tuple(player for player in seated if game.scores[player] < at)
            if last and min(scores[player] for player in seated) >= at:
                catch_ups[at] = CatchUp(last, space.bonus)
                scores |= {player: scores[player] + space.bonus for player in last}
    chef = chef_of_the_round(game)
    tallies[chef] = replace(tallies[chef], was_chef=True)
    played, all_were_chef = game.rounds_played + 1, all(tallies[p].was_chef for p in seated)
    lies = sorted((a for a in answers if not a.answer.true), key=lambda lie: len(lie.voters))
    truth = next(a for a in answers if a.answer.true)
    return replace(
        game,
        scores=scores,
        tallies=tallies,
        chef=game.roster.left_of(chef) if game.round.chef is None else game.chef,
        rounds_played=played,
        jokers_since=game.jokers_since or (played if all_were_chef else None),
        paid=(*game.paid, *catch_ups),
        round=None,
    ), Reveal(tuple(lies), truth, tuple(catch_ups.values()))


def awards(game: Game) -> dict[str, tuple[PlayerId, int]]:
    """Each goes to a player who did it more than once, and more often than anyone else."""
    counts = {
        "best_liar": Counter({player: tally.fooled for player, tally in game.tallies.items()}),
        "best_nose": Counter({player: tally.truths for player, tally in game.tallies.items()}),
    }
    tops = {award: count.most_common(2) for award, count in counts.items() if len(count) > 1}
    return {award: top[0] for award, top in tops.items() if top[0][1] > max(1, top[1][1])}


def _unmask(game: Game, place: int) -> Unmasked:
    assert game.round
    cast = {player: v for player, v in sorted(game.round.votes.items()) if v.answer == place}
    jokers = tuple(player for player, vote in cast.items() if vote.joker)
    return Unmasked(place, game.round.answers[place], tuple(cast), jokers)
