"""What the host says and shows in the three games for one."""

from collections.abc import Iterator
from datetime import date

from voicegame.games.yes_no import askers
from voicegame.games.yes_no.options import CUNNING
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules import ladder
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.ladder import ASKERS
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import CARDS_A_DAY, Mode
from voicegame.games.yes_no.views import Climbing, TheDay
from voicegame.host.context import Context
from voicegame.host.match import Finale
from voicegame.host.views import Shown

_MINUTES_A_CARD = 0.6
_CARDS_A_LIFE = 2


class Run:
    """Solo: until the first foul."""

    def __init__(self, context: Context, game: Game) -> None:
        self._context, self._game = context, game
        self._line = context.talk.line
        self._won, self._quest = game.scores[game.asker], game.tallies[game.asker].quest

    def goal(self) -> list[str]:
        return [self._line("goal_solo")]

    def help(self) -> list[str]:
        return []

    def with_the_hardship(self) -> Game:
        return self._game

    def before_a_card(self, greeted: bool) -> list[str]:
        return []

    def after_a_card(self, before: Game) -> list[str]:
        return [] if self._game.is_over else [self._line("solo_card", self._won)]

    def standings(self) -> list[str]:
        name = self._game.roster[self._game.asker].name
        return [self._line("has_cards" if self._won else "level_score", self._won, names=name)]

    def minutes_left(self) -> float:
        return max(0, (self._game.setup.target or 0) - self._won) * _MINUTES_A_CARD

    def views(self) -> list[Shown]:
        return []

    def finale(self, record: int) -> Finale:
        run, line = self._won, self._line
        rest = [line("new_record")] if run > record else [line("old_record", record)] * bool(record)
        return Finale([line("run_over", run), *rest], fanfare=run > record)


class Ladder(Run):
    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context.with_words(askers.FOLDER), game)
        self._rung = ladder.rung(game)
        self._asker = ASKERS[min(self._rung, len(ASKERS)) - 1]
        self._name = self._line(f"{self._asker.key}_name")
        self._cunning = is_cunning(context, game)

    def goal(self) -> list[str]:
        return [self._line("goal_ladder_again" if self._quest.climbed else "goal_ladder")]

    def help(self) -> list[str]:
        return [*self._hardships(), *self.standings()]

    def with_the_hardship(self) -> Game:
        own = [self._line(f"{self._asker.key}_traps") for _ in range(2 * self._cunning)]
        return ladder.with_the_hardship(self._game, self._banned(), own)

    def before_a_card(self, greeted: bool) -> list[str]:
        if greeted:
            return [*self._hardships()]
        rung = self._line("rung", self._rung, name=self._name)
        return [rung, self._says(self._game, "hello"), *self._hardships()]

    def after_a_card(self, before: Game) -> list[str]:
        if self._won > before.scores[before.asker]:
            return [self._says(before, "loses")]
        lives = [] if self._game.is_over else [self._line("lives_left", self._game.lives)]
        return [self._says(before, "wins"), *lives]

    def standings(self) -> list[str]:
        lives = self._line("lives_left", self._game.lives)
        return [self._line("on_rung", self._rung, of=str(len(ASKERS))), lives]

    def minutes_left(self) -> float:
        return min(super().minutes_left(), self._game.lives * _CARDS_A_LIFE * _MINUTES_A_CARD)

    def views(self) -> list[Shown]:
        asker, game = self._asker, self._game
        about = (asker.key, self._name, (*self._hardships(),), self._banned(), asker.once)
        return [Climbing(self._rung, len(ASKERS), game.lives, *about)]

    def finale(self, record: int) -> Finale:
        if self._game.winners:
            return Finale([self._line("at_the_top")])
        waiting = self._line("rung_kept", self._rung, name=self._name)
        return Finale([self._line("climbed", self._won), waiting], fanfare=self._won > 0)

    def _says(self, game: Game, what: str) -> str:
        asker = ladder.asker(game)
        assert asker
        return askers.as_asked(game, self._line(f"{asker.key}_{what}"))

    def _banned(self) -> tuple[str, ...]:
        listed = self._context.language.choices
        return tuple(str(word) for ban in self._asker.bans for word in listed[f"banned_{ban}"])

    def _hardships(self) -> Iterator[str]:
        """Only those that this player will feel."""
        asker, player = self._asker, self._game.roster[self._game.asker]
        yield from (self._line(f"hardship_{ban}") for ban in asker.bans)
        if asker.once:
            yield self._line("hardship_once")
        if asker.hurry is not Pressure.NONE:
            usual = self._context.preferences.needs(player.name).time == 1
            timed = usual and not (rules.is_never_hurried(player) or self._context.types(player))
            less = f"hardship_{asker.hurry.name.lower()}"
            if timed or (self._cunning and not asker.trap):
                yield self._line(less if timed else "hardship_nosy")
        if asker.trap and self._cunning:
            yield self._line(f"hardship_{asker.trap}")


class Daily(Run):
    def goal(self) -> list[str]:
        if not self._quest.first_try:
            return [self._line("goal_daily_again")]
        if self._game.cards_played:
            return [self._line("goal_daily_goes_on"), *self.standings()]
        return [self._line("goal_daily"), self._line("streak_at_stake", self._quest.streak)]

    def after_a_card(self, before: Game) -> list[str]:
        won = [self._line("daily_card")] * (self._won > before.scores[before.asker])
        return [] if self._game.is_over else [*won, self._to_go()]

    def standings(self) -> list[str]:
        return [*super().standings(), self._to_go()]

    def minutes_left(self) -> float:
        return (CARDS_A_DAY - self._game.cards_played) * _MINUTES_A_CARD

    def views(self) -> list[Shown]:
        lost = self._game.cards_played - self._won
        return [TheDay(str(self._quest.day), self._won, lost, CARDS_A_DAY, self._streak)]

    def finale(self, record: int) -> Finale:
        result = "daily_perfect" if self._game.winners else "daily_over"
        counts = self._quest.first_try and self._quest.day == date.today()
        streak = [self._line("streak", self._streak)] * counts
        return Finale([self._line(result, self._won), *streak], fanfare=self._won > 0)

    def _to_go(self) -> str:
        return self._line("cards_to_go", CARDS_A_DAY - self._game.cards_played)

    @property
    def _streak(self) -> int:
        if self._quest.first_try and (self._won or self._game.is_over):
            return self._won and self._quest.streak + 1
        return self._quest.streak


def is_cunning(context: Context, game: Game) -> bool:
    """The day's questions are the same for all."""
    plain = game.setup.by_the_book or game.setup.mode is Mode.DAILY
    return not plain and bool(context.preferences.of(CUNNING))


def of(context: Context, game: Game) -> Run:
    return {Mode.LADDER: Ladder, Mode.DAILY: Daily}.get(game.setup.mode, Run)(context, game)
