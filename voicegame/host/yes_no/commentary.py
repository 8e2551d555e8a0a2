"""What the host says about a game of yes-no."""

from collections.abc import Iterable, Iterator, Sequence

from voicegame.host.dialogue import Dialogue
from voicegame.rules import bell, yes_no
from voicegame.rules.bell import (
    CleanCard,
    Outcome,
    RingIgnored,
    Rung,
    SpoiledCard,
    Warned,
    WrongRing,
)
from voicegame.rules.fouls import Ruling, Verdict
from voicegame.rules.setup import Bell, Mode, Seat, Setup
from voicegame.rules.yes_no import Game, Round


class Commentary:
    def __init__(self, talk: Dialogue, setup: Setup) -> None:
        self._talk = talk
        self._line = talk.line
        self._setup = setup
        self._names = [player.name for player in setup.players]

    def rules(self) -> list[str]:
        return [self._line("rules"), *self.goal()]

    def goal(self) -> list[str]:
        setup = self._setup
        lines = [self._line(f"goal_{setup.mode}", setup.target)]
        if setup.bell is Bell.RACE:
            lines.append(self._line("how_to_ring"))
            if named := [player for player in setup.players if player.name != player.animal]:
                pairs = (self._line("animal", name=p.name, animal=p.animal) for p in named)
                lines.append(f"{', '.join(pairs)}.")
        return lines

    def roles(self, card: Round) -> Iterator[str]:
        if self._setup.mode is Mode.SOLO:
            return
        asker, answerer = self._names[card.asker], self._names[card.answerer]
        several = len(self._names) > 2
        racing = self._setup.bell is Bell.RACE
        key = "turn_with_asker" if several and not racing else "turn"
        yield self._line(key, asker=asker, answerer=answerer)
        if several and racing and self._setup.board:
            yield self._line("may_ring", len(card.ringers), names=self._both(card.ringers))

    def outcomes(self, before: Game, game: Game, outcomes: Sequence[Outcome]) -> list[str]:
        assert before.round
        lines = [line for o in outcomes for line in self._outcome(before, before.round, game, o)]
        if game.round or self._setup.mode is Mode.SOLO:
            return lines
        if not self._setup.board:
            lines += self.standings(game)
        elif game.cards_played % len(self._names) == 0 and not yes_no.is_over(game):
            lines += self.standings(game)  # Once a lap is as much as a listener keeps in mind.
        close = [
            s
            for s, score in enumerate(game.scores)
            if before.scores[s] < score and score + 1 == self._setup.target
        ]
        if close and not yes_no.is_over(game):
            lines.append(self._line("match_point", len(close), name=self._both(close)))
        return lines

    def standings(self, game: Game) -> list[str]:
        """The leaders first, and those who are level together."""
        scores = game.scores
        if self._setup.board:
            return [self._talk.places(self._names, scores, "the_middle", len(self._setup.board))]
        if len(set(scores)) == 1 and not (len(scores) == 1 and scores[0]):
            return [self._line("level_score", scores[0])]
        leaders_first = sorted(zip(scores, self._names, strict=True), key=lambda pair: -pair[0])
        parts = (self._line("score", count, name=name) for count, name in leaders_first)
        return [self._line("scores", scores=", ".join(parts))]

    def _outcome(self, before: Game, card: Round, game: Game, outcome: Outcome) -> Iterator[str]:
        line, names = self._line, self._names
        match outcome:
            case RingIgnored(seat):
                why = "own" if seat == card.answerer else "not_now"
                yield line(f"ring_ignored_{why}", name=names[seat])
            case WrongRing(seat):
                moved = game.scores[seat] < before.scores[seat]
                yield line("wrong_ring_back" if moved else "wrong_ring", name=names[seat])
            case Warned(ruling):
                yield from (self._foul(card, ruling), line("warning"))
            case Rung(ruling, scorers):
                yield self._foul(card, ruling)
                yield from (self._point(game, seat, "takes_card") for seat in scorers)
            case CleanCard(seat) if self._setup.mode is Mode.SOLO:
                if not yes_no.is_over(game):
                    yield line("solo_card", game.scores[seat])
            case CleanCard(seat):
                if self._setup.board:
                    yield line("clean_card_board")
                yield self._point(game, seat, "clean_card")
            case SpoiledCard(missed):
                key = "card_overruled" if missed == bell.OVERRULED else "card_spoiled"
                yield line(key, name=names[card.answerer], word=missed)

    def _foul(self, card: Round, ruling: Ruling) -> str:
        answerer = self._names[card.answerer]
        unnamed = ruling.verdict is Verdict.WORD and not ruling.word
        return self._line(
            "foul_by_vote" if unnamed else f"foul_{ruling.verdict}",
            answerer=answerer,
            word=ruling.word,
        )

    def _point(self, game: Game, seat: Seat, with_cards: str) -> str:
        key = with_cards
        if self._setup.board:
            home = seat in yes_no.winners(game)
            key = (
                "moves_home" if home else "moves_to_ding" if yes_no.on_ding(game, seat) else "moves"
            )
        return self._line(key, name=self._names[seat], space=str(game.scores[seat]))

    def _both(self, seats: Iterable[Seat]) -> str:
        return self._talk.both(self._names[seat] for seat in seats)
