"""What the host says about a game of yes-no."""

from collections.abc import Iterator, Sequence

from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.awards import awards
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host.dialogue import Dialogue
from voicegame.host.views import Awarded
from voicegame.locales.impersonal import Impersonal
from voicegame.rules.fouls import Ruling, Verdict
from voicegame.rules.history import Case
from voicegame.rules.players import PlayerId


class Commentary:
    def __init__(self, talk: Dialogue) -> None:
        self._talk = talk
        self._line = talk.line

    def how_to_ring(self, game: Game) -> list[str]:
        lines = []
        if game.setup.bell is Bell.RACE:
            lines.append(self._line("how_to_ring"))
            if named := [player for player in game.roster.playing if player.name != player.animal]:
                pairs = (self._line("animal", name=p.name, animal=p.animal) for p in named)
                lines.append(f"{', '.join(pairs)}.")
        return lines

    def roles(self, game: Game, title: str = "") -> Iterator[str]:
        card = game.round
        assert card
        titled = [Impersonal(f"{title}.")] if title else []
        if game.is_solo:
            yield from titled
            return
        asker, answerer = game.roster.names([card.asker, card.answerer])
        several = len(game.roster.seated) > 2
        racing = game.setup.bell is Bell.RACE
        key = "turn_with_asker" if several and not racing else "turn"
        yield self._line(key, asker=asker, answerer=answerer)
        if several and racing and game.setup.board:
            ringers = self._talk.both(game.roster.names(card.ringers))
            yield self._line("may_ring", len(card.ringers), names=ringers)
        yield from titled

    def cunning(self, game: Game, pressed_before: bool) -> Iterator[str]:
        """Before a card. A shorter clock must not come as a surprise."""
        assert game.round
        card, name = game.round, game.roster[game.round.answerer].name
        if card.hot_word:
            quoted = card.hot_word.split(", ")
            yield self._line("hot_word", len(quoted), name=name, word=self._talk.both(quoted))
        if card.worn_out:
            yield self._line("worn_out", name=name)
        leads = rules.pace(game) > 1 and card.pressure and not game.is_solo
        if leads and not (card.hot_words or pressed_before):
            yield self._line("pressed", name=name)

    def at_stake(self, before: Game, game: Game, case: Case) -> list[str]:
        """What was ruled, and what hangs on it, for the umpire."""
        gained = [p for p, score in before.scores.items() if game.scores[p] > score]
        name, names = before.roster[case.player].name, self._talk.both(game.roster.names(gained))
        lines = [self._line(f"ruled_{case.verdict}", name=name)]
        if gained:
            lines.append(self._line("stake_point", names=names))
        elif case.verdict is Verdict.CLEAN and not case.rung:
            lines.append(self._line("stake_card", name=name))
        return lines

    def awards(self, game: Game) -> Iterator[Awarded]:
        for award in awards(game):
            name = game.roster[award.player].name
            said = self._line(f"award_{award.name}", award.count, name=name, word=award.phrase)
            yield Awarded(award.name, name, said)

    def outcomes(
        self, before: Game, game: Game, outcomes: Sequence[bell.Outcome], dodged: bool
    ) -> list[str]:
        """What has changed. The whole score is said on request."""
        lines = [line for o in outcomes for line in self._outcome(before, game, o, dodged)]
        if game.round or game.is_solo:
            return lines
        moved = (player for player, score in game.scores.items() if before.scores[player] < score)
        close = game.roster.names(p for p in moved if game.scores[p] + 1 == game.setup.target)
        if close and not game.is_over:
            lines.append(self._line("match_point", len(close), name=self._talk.both(close)))
        return lines

    def _outcome(
        self, before: Game, game: Game, outcome: bell.Outcome, dodged: bool
    ) -> Iterator[str]:
        card = before.round
        assert card
        line, names = self._line, {key: player.name for key, player in game.roster.players.items()}
        match outcome:
            case bell.RingIgnored(player):
                why = "own" if player == card.answerer else "not_now"
                yield line(f"ring_ignored_{why}", name=names[player])
            case bell.WrongRing(player):
                moved = game.scores[player] < before.scores[player]
                yield line("wrong_ring_back" if moved else "wrong_ring", name=names[player])
            case bell.Warned(ruling):
                yield from (self._foul(before, ruling, dodged), line("warning"))
            case bell.Rung(ruling, scorers):
                yield self._foul(before, ruling, dodged)
                yield from [line("tie")] * (len(scorers) > 1)
                yield from (self._point(game, player, "takes_card") for player in scorers)
            case bell.CleanCard(player) if not game.is_solo:
                if game.setup.board:
                    yield line("clean_card_board")
                yield self._point(game, player, "clean_card")
            case bell.SpoiledCard(missed):
                unnamed, verdict = missed.startswith(bell.OVERRULED), missed[1:] or "overruled"
                yield line(
                    f"spoiled_{verdict if unnamed else 'word'}",
                    name=names[card.answerer],
                    word=missed,
                )

    def _foul(self, before: Game, ruling: Ruling, dodged: bool) -> str:
        assert before.round
        key = "foul_dodge" if dodged else f"foul_{ruling.verdict}"
        key = "foul_twice" if ruling.verdict is Verdict.REPEAT and before.round.once else key
        if ruling.verdict is Verdict.WORD and ruling.word in ("", *before.round.hot_words):
            key = "foul_hot_word" if ruling.word else "foul_by_vote"
        return self._line(key, answerer=before.roster[before.round.answerer].name, word=ruling.word)

    def _point(self, game: Game, player: PlayerId, with_cards: str) -> str:
        key = with_cards
        if game.setup.board:
            key = "moves_to_ding" if rules.on_ding(game, player) else "moves"
            key = "moves_home" if player in game.winners else key
        score = game.scores[player]
        return self._line(key, score, name=game.roster[player].name, space=str(score))
