"""What an answer, and the rings that follow it, do to a game of yes-no."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.games.yes_no.rules.game import Game, Round, end_card
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.rules.fouls import Answer, Ruling, Verdict, judge
from voicegame.rules.players import PlayerId
from voicegame.rules.words import Vocabulary, holds

_TOGETHER_S = 0.05
_MOST_INTERRUPTIONS = 3
OVERRULED = "?"
"""Stands among a round's missed words for a clean ruling that the table cancelled. Another
foul than a word has it before its verdict."""


@dataclass(frozen=True)
class Ring:
    player: PlayerId
    began_s: float = 0
    by_key: bool = False


@dataclass(frozen=True)
class RingIgnored:
    player: PlayerId


@dataclass(frozen=True)
class WrongRing:
    player: PlayerId


@dataclass(frozen=True)
class Warned:
    ruling: Ruling


@dataclass(frozen=True)
class Rung:
    ruling: Ruling
    scorers: tuple[PlayerId, ...]


@dataclass(frozen=True)
class CleanCard:
    player: PlayerId


@dataclass(frozen=True)
class SpoiledCard:
    missed: str

    @property
    def foul(self) -> Ruling | None:
        """None, where the table or stalling has spoilt the card."""
        if not self.missed.startswith(OVERRULED):
            return Ruling(Verdict.WORD, self.missed)
        return next((Ruling(verdict) for verdict in Verdict if verdict == self.missed[1:]), None)


Outcome = RingIgnored | WrongRing | Warned | Rung | CleanCard | SpoiledCard


def judged(card: Round, answer: Answer, vocabulary: Vocabulary) -> Ruling:
    """By the book, and by what else is forbidden on this card."""
    ruling = judge(answer, card.answers, vocabulary, allowed=1 if card.once else 2)
    if ruling.verdict is Verdict.WORD or not (answer.understood and answer.in_time):
        return ruling
    said = next((phrase for phrase in card.forbidden if holds(answer.text, phrase)), None)
    return Ruling(Verdict.WORD, said) if said else ruling


def rule(
    game: Game, answer: Answer, ruling: Ruling, rings: Sequence[Ring] = (), escape: str = ""
) -> tuple[Game, list[Outcome]]:
    assert game.round
    card = replace(game.round, answers=(*game.round.answers, answer), second_try=False)
    game = _tallied(game, card, ruling, escape)
    ringing = list(dict.fromkeys(ring.player for ring in rings))
    outcomes: list[Outcome] = [RingIgnored(p) for p in ringing if p not in card.ringers]
    rings = [ring for ring in rings if ring.player in card.ringers]
    device_rings = game.setup.bell is Bell.AUTO
    if ruling.verdict is Verdict.CLEAN:
        wrong = [player for player in ringing if player in card.ringers]
        game = _moved(game, wrong, -1 if game.setup.board else 0)
        ringers = tuple(player for player in card.ringers if player not in wrong)
        card = replace(card, ringers=ringers, rang_wrongly=(*card.rang_wrongly, *wrong))
        outcomes += map(WrongRing, wrong)
    elif not (rings or device_rings):
        if card.warnings:
            card = replace(card, warnings=card.warnings - 1)
        else:
            card = replace(card, missed=(*card.missed, ruling.word or OVERRULED + ruling.verdict))
    elif card.warnings:
        card = replace(card, warnings=card.warnings - 1)
        outcomes.append(Warned(ruling))
    else:
        scorers = card.ringers[:1] if device_rings else _first(rings)
        return end_card(_moved(game, scorers, 1)), [*outcomes, Rung(ruling, scorers)]
    return _going_on(game, card, outcomes)


def cancel(before: Game, answer: Answer, was_plain: bool) -> tuple[Game, list[Outcome]]:
    """The game after a ruling was cancelled: as it was `before` it, and one question on.

    Where the ruling `was_plain`, with no foul and no ring, the table has found a foul that the
    referee missed.
    """
    assert before.round
    card = replace(
        before.round,
        answers=(*before.round.answers, replace(answer, understood=False)),
        missed=before.round.missed + (OVERRULED,) * was_plain,
    )
    return _going_on(before, card, [])


def interrupted(game: Game) -> tuple[Game, bool]:
    """By its answerer. True if the card can now no longer be won."""
    assert game.round
    card = replace(game.round, interruptions=game.round.interruptions + 1)
    lost = card.interruptions == _MOST_INTERRUPTIONS + 1
    missed = card.missed + (OVERRULED + "stalling",) * lost
    return replace(game, round=replace(card, missed=missed)), lost


def without_own_question(game: Game) -> tuple[Game, list[Outcome]]:
    assert game.round
    return _going_on(game, replace(game.round, own_question=False), [])


def _going_on(game: Game, card: Round, outcomes: list[Outcome]) -> tuple[Game, list[Outcome]]:
    if len(card.answers) < card.questions + (card.own_question and not card.missed):
        return replace(game, round=card), outcomes
    if card.missed:
        return end_card(game), [*outcomes, SpoiledCard(card.missed[0])]
    return end_card(_moved(game, [card.answerer], 1)), [*outcomes, CleanCard(card.answerer)]


def _first(rings: Sequence[Ring]) -> tuple[PlayerId, ...]:
    first, *others = sorted(rings, key=lambda ring: ring.began_s)
    together = [
        ring.player
        for ring in others
        if first.by_key and ring.by_key and ring.began_s - first.began_s <= _TOGETHER_S
    ]
    return tuple(dict.fromkeys([first.player, *together]))


def _moved(game: Game, players: Sequence[PlayerId], by: int) -> Game:
    moved = {player: max(0, game.scores[player] + by) for player in players}
    return replace(game, scores={**game.scores, **moved})


def _tallied(game: Game, card: Round, ruling: Ruling, escape: str) -> Game:
    old = game.tallies[card.answerer]
    if ruling.verdict is Verdict.CLEAN:
        new = replace(old, run=old.run + 1, longest_run=max(old.longest_run, old.run + 1))
    else:
        new = replace(old, run=0, slips=(*old.slips, ruling.word or ruling.verdict.value))
    if ruling.verdict is Verdict.WORD and not 0 < old.quickest_slip < len(card.answers):
        new = replace(new, quickest_slip=len(card.answers))
    if escape:
        new = replace(new, escapes={**old.escapes, escape: old.escapes.get(escape, 0) + 1})
    return replace(game, tallies={**game.tallies, card.answerer: new})
