"""Handing in bluffs, lettering the answers, and voting."""

from dataclasses import replace
from enum import StrEnum
from random import Random

from voicegame.games.bluff.rules.cards import LONGEST_ANSWER
from voicegame.games.bluff.rules.game import (
    Game,
    LetteredAnswer,
    Vote,
    may_play_a_joker,
    voters,
    writers,
)
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.bluff.rules.wording import plain
from voicegame.rules.players import Level, PlayerId

_FEWEST_ANSWERS = 4
_ON_OFFER = 2


class Receipt(StrEnum):
    """What a player is told, in private."""

    TAKEN = "taken"
    HOUSE_LIE = "house_lie"
    PASSED = "passed"
    NOT_NOW = "not_now"
    NO_WORDS = "no_words"
    TOO_LONG = "too_long"
    THE_TRUTH = "the_truth"
    NO_SUCH_ANSWER = "no_such_answer"
    OWN_ANSWER = "own_answer"
    NO_JOKER = "no_joker"


def hand_in(game: Game, player: PlayerId, text: str, matcher: Matcher) -> tuple[Game, Receipt]:
    if player not in writers(game):
        return game, Receipt.NOT_NOW
    assert game.round
    if not any(map(str.isalnum, bluff := plain(text))):
        return game, Receipt.NO_WORDS
    if len(bluff) > LONGEST_ANSWER:
        return game, Receipt.TOO_LONG
    if not matcher.is_the_truth(bluff, game.round.question):
        return _with_bluff(game, player, bluff), Receipt.TAKEN
    if player in game.round.turned_back:
        return take_a_house_lie(game, player)
    turned_back = (*game.round.turned_back, player)
    return replace(game, round=replace(game.round, turned_back=turned_back)), Receipt.THE_TRUTH


def take_a_house_lie(game: Game, player: PlayerId) -> tuple[Game, Receipt]:
    """It becomes the player's own bluff. When all are taken, it is shared."""
    if player not in writers(game):
        return game, Receipt.NOT_NOW
    assert game.round
    lie = min(_house_lies(game), key=list(game.round.bluffs.values()).count, default="")
    return _with_bluff(game, player, lie), Receipt.HOUSE_LIE if lie else Receipt.PASSED


def on_offer(game: Game, player: PlayerId) -> tuple[str, ...]:
    """The house lies that a child may pick from. The first to fill the list up stays unseen."""
    if player not in writers(game) or game.roster[player].level is not Level.CHILD:
        return ()
    return tuple(_house_lies(game)[::-1][:_ON_OFFER])


def count_as_true(game: Game, place: int) -> Game:
    """The chef has ruled that a lie was right after all."""
    assert game.round
    truth = next(at for at, answer in enumerate(game.round.answers) if answer.true)
    votes = game.round.votes.items()
    moved = {p: replace(cast, answer=truth) if cast.answer == place else cast for p, cast in votes}
    return replace(game, round=replace(game.round, votes=moved))


def letter(game: Game, matcher: Matcher) -> Game:
    """Shuffles the bluffs with the truth, once all are in."""
    assert game.round
    answers: dict[str, LetteredAnswer] = {}
    for player, bluff in sorted(game.round.bluffs.items()):
        if bluff:
            equal = answers.get(matcher.key(bluff), LetteredAnswer(bluff))
            answers[matcher.key(bluff)] = replace(equal, authors=(*equal.authors, player))
    for lie in _house_lies(game) if game.setup.aloud or not game.setup.by_the_book else ():
        if len(answers) + 1 < _FEWEST_ANSWERS:
            answers.setdefault(matcher.key(lie), LetteredAnswer(lie))
    lettered = [*answers.values(), LetteredAnswer(plain(game.round.question.truth), true=True)]
    _chance(game, "letters").shuffle(lettered)
    return replace(game, round=replace(game.round, answers=tuple(lettered)))


def vote(game: Game, player: PlayerId, cast: Vote) -> tuple[Game, Receipt]:
    if player not in voters(game):
        return game, Receipt.NOT_NOW
    assert game.round
    if cast.answer is None:
        return _with_vote(game, player, Vote(None)), Receipt.PASSED
    if cast.answer not in range(len(game.round.answers)):
        return game, Receipt.NO_SUCH_ANSWER
    if player in game.round.answers[cast.answer].authors:
        return game, Receipt.OWN_ANSWER
    if cast.joker and not may_play_a_joker(game, player):
        return game, Receipt.NO_JOKER
    return _with_vote(game, player, cast), Receipt.TAKEN


def take_back(game: Game, player: PlayerId) -> Game:
    """A spoken vote that was misheard."""
    assert game.round
    votes = {other: cast for other, cast in game.round.votes.items() if other != player}
    return replace(game, round=replace(game.round, votes=votes))


def _house_lies(game: Game) -> list[str]:
    assert game.round
    lies = [plain(lie) for lie in game.round.question.lies]
    return _chance(game, "lies").sample(lies, len(lies))


def _chance(game: Game, purpose: str) -> Random:
    assert game.round
    return Random(f"{game.seed} {game.rounds_played} {game.round.question.truth} {purpose}")


def _with_bluff(game: Game, player: PlayerId, bluff: str) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, bluffs={**game.round.bluffs, player: bluff}))


def _with_vote(game: Game, player: PlayerId, cast: Vote) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, votes={**game.round.votes, player: cast}))
