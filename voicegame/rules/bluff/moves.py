"""Handing in bluffs, lettering the answers, and voting."""

from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import TypeVar

from voicegame.rules.bluff.cards import LONGEST_ANSWER
from voicegame.rules.bluff.game import Answer, Game, Vote, may_play_a_joker, voters, writers
from voicegame.rules.bluff.wording import Wording, plain
from voicegame.rules.setup import Seat

_FEWEST_ANSWERS = 4

T = TypeVar("T")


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


def hand_in(game: Game, seat: Seat, text: str, wording: Wording) -> tuple[Game, Receipt]:
    if seat not in writers(game):
        return game, Receipt.NOT_NOW
    assert game.round
    if not any(map(str.isalnum, bluff := plain(text))):
        return game, Receipt.NO_WORDS
    if len(bluff) > LONGEST_ANSWER:
        return game, Receipt.TOO_LONG
    if not wording.is_the_truth(bluff, game.round.question):
        return _with_bluff(game, seat, bluff), Receipt.TAKEN
    if seat in game.round.turned_back:
        return take_a_house_lie(game, seat)
    turned_back = (*game.round.turned_back, seat)
    return replace(game, round=replace(game.round, turned_back=turned_back)), Receipt.THE_TRUTH


def take_a_house_lie(game: Game, seat: Seat) -> tuple[Game, Receipt]:
    """It becomes the player's own bluff. When all are taken, it is shared."""
    if seat not in writers(game):
        return game, Receipt.NOT_NOW
    assert game.round
    lie = min(_house_lies(game), key=game.round.bluffs.count, default="")
    return _with_bluff(game, seat, lie), Receipt.HOUSE_LIE if lie else Receipt.PASSED


def letter(game: Game, wording: Wording) -> Game:
    """Shuffles the bluffs with the truth, once all are in."""
    assert game.round
    answers: dict[str, Answer] = {}
    for seat, bluff in enumerate(game.round.bluffs):
        if bluff:
            equal = answers.get(wording.key(bluff), Answer(bluff))
            answers[wording.key(bluff)] = replace(equal, authors=(*equal.authors, seat))
    for lie in _house_lies(game) if game.setup.aloud or not game.setup.by_the_book else ():
        if len(answers) + 1 < _FEWEST_ANSWERS:
            answers.setdefault(wording.key(lie), Answer(lie))
    lettered = [*answers.values(), Answer(plain(game.round.question.truth), true=True)]
    _chance(game, "letters").shuffle(lettered)
    return replace(game, round=replace(game.round, answers=tuple(lettered)))


def vote(game: Game, seat: Seat, cast: Vote) -> tuple[Game, Receipt]:
    if seat not in voters(game):
        return game, Receipt.NOT_NOW
    assert game.round
    if cast.answer is None:
        return _with_vote(game, seat, Vote(None)), Receipt.PASSED
    if cast.answer not in range(len(game.round.answers)):
        return game, Receipt.NO_SUCH_ANSWER
    if seat in game.round.answers[cast.answer].authors:
        return game, Receipt.OWN_ANSWER
    if cast.joker and not may_play_a_joker(game, seat):
        return game, Receipt.NO_JOKER
    return _with_vote(game, seat, cast), Receipt.TAKEN


def take_back(game: Game, seat: Seat) -> Game:
    """A spoken vote that was misheard."""
    return _with_vote(game, seat, None)


def _house_lies(game: Game) -> list[str]:
    assert game.round
    lies = [plain(lie) for lie in game.round.question.lies]
    return _chance(game, "lies").sample(lies, len(lies))


def _chance(game: Game, purpose: str) -> Random:
    assert game.round
    return Random(f"{game.seed} {game.rounds_played} {game.round.question.truth} {purpose}")


def _with_bluff(game: Game, seat: Seat, bluff: str) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, bluffs=_put(game.round.bluffs, seat, bluff)))


def _with_vote(game: Game, seat: Seat, cast: Vote | None) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, votes=_put(game.round.votes, seat, cast)))


def _put(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
