"""The game as it stands. Each change is saved, and then shown to those who may see it."""

from collections.abc import Callable
from dataclasses import replace

from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import BLUFF, VOTE, HandedIn, Pieces, RoundChanged
from voicegame.host.context import Context
from voicegame.host.views import Scores
from voicegame.rules.players import PlayerId


class Progress:
    def __init__(self, context: Context, game: Game, save: Callable[[Game], None]) -> None:
        self._table = context.table
        self._labels = context.language.screen
        self._save = save
        self._game = game
        self._before_the_reveal: Game | None = None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def may_object(self) -> bool:
        """To the last round: once, and until the first move of the next."""
        return self._before_the_reveal is not None

    def name(self, player: PlayerId) -> str:
        return self._game.roster[player].name

    def keep(self, game: Game) -> None:
        self._game = game
        self._save(game)

    def move(self, game: Game, player: PlayerId) -> None:
        """The player has handed something in, or tried to."""
        before, self._before_the_reveal = view_for(self._game, None), None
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
        """Gives the game as it would be if the last round were cancelled."""
        before, self._before_the_reveal = self._before_the_reveal, None
        assert before
        return replace(before, round=None)

    def show_round(self) -> None:
        game, public = self._game, view_for(self._game, None)
        waiting = game.roster.names(public.waiting)
        self._table.show(RoundChanged(waiting, public))
        for player in game.roster.seated:
            self._table.confide(self.name(player), RoundChanged(waiting, view_for(game, player)))

    def show_scores(self) -> None:
        scores, board, labels = self._game.standings, self._game.setup.board, self._labels
        self._table.show(Scores(scores, len(board)))
        self._table.show(Pieces(board, scores, labels["kinds"], labels["board"]))
