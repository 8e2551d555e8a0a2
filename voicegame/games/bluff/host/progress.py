"""The game as it stands. Each change is saved, and then shown to those who may see it."""

from collections.abc import Callable

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import seating
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import BLUFF, VOTE, HandedIn, Pieces, RoundChanged
from voicegame.host.context import Context
from voicegame.host.running import Running
from voicegame.host.views import Scores
from voicegame.rules.players import Player, PlayerId


class Progress(Running[Game]):
    def __init__(self, context: Context, game: Game, save: Callable[[Game], None]) -> None:
        self._table, self._talk = context.table, context.talk
        self._labels = {**context.language.phone, **context.language.screen}
        self._save = save
        self._game = game
        self._before_the_reveal: Game | None = None
        self.asked: PlayerId | None = None
        self.on_a_move: Callable[[], None] = lambda: None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def may_object(self) -> bool:
        """To the last round: once, and until the first move of the next."""
        return self._before_the_reveal is not None

    @property
    def commentary(self) -> Commentary:
        return Commentary(self._talk, self._game)

    @property
    def whose_turn(self) -> PlayerId:
        waiting = (*rules.writers(self._game), *rules.voters(self._game))
        if self.asked is not None and self.asked in waiting:
            return self.asked
        return next(iter(waiting), self._game.chef)

    def joined_by(self, player: Player) -> Game:
        return seating.join(self._game, player)

    def without(self, player: PlayerId) -> Game:
        return seating.leave(self._game, player)

    def skipping(self, player: PlayerId) -> Game:
        return seating.skip(self._game, player)

    def change(self, game: Game) -> list[str]:
        now_aloud, self._before_the_reveal = game.setup.aloud and not self._game.setup.aloud, None
        self.keep(game)
        self.show_scores()
        return [self._talk.line("bluff_now_aloud")] if now_aloud else []

    def bookmark(self) -> Callable[[], None]:
        game, before_the_reveal = self._game, self._before_the_reveal

        def restore() -> None:
            self.change(game)
            self._before_the_reveal = before_the_reveal

        return restore

    def standings(self) -> list[str]:
        return [self.commentary.standings(self._game)]

    def help(self) -> list[str]:
        return self.commentary.help(self._game)

    def name(self, player: PlayerId) -> str:
        return self._game.roster[player].name

    def keep(self, game: Game) -> None:
        self._game = game
        self._save(game)

    def move(self, game: Game, player: PlayerId) -> None:
        """The player has handed something in, or tried to."""
        before, self._before_the_reveal = view_for(self._game, None), None
        self.on_a_move()
        if game != self._game:
            self.keep(game)
        if player in before.waiting and player not in view_for(game, None).waiting:
            self._table.show(HandedIn(self.name(player), VOTE if before.answers else BLUFF))
        self.show_round()

    def end_round(self, game: Game) -> None:
        self._before_the_reveal = self._game
        self.keep(game)
        self.show_scores()

    def object(self) -> Game:
        """Gives the game as it would be if the last round were not yet revealed."""
        before, self._before_the_reveal = self._before_the_reveal, None
        assert before
        return before

    def show_round(self) -> None:
        game, public = self._game, view_for(self._game, None)
        waiting = game.roster.names(public.waiting)
        self._table.show(RoundChanged(waiting, public))
        for player in game.roster.seated:
            self._table.confide(self.name(player), RoundChanged(waiting, view_for(game, player)))

    def show_scores(self) -> None:
        scores, board, labels = self._game.standings, self._game.setup.board, self._labels
        self._table.show(Scores(scores, len(board)))
        self._table.show(Pieces(board, scores, labels))
