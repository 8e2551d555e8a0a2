"""The game as it stands. Each change is saved, and then shown to those who may see it."""

from collections.abc import Callable

from voicegame.host.table import Table
from voicegame.host.views import HandedIn, Scores
from voicegame.rules.bluff.game import Game
from voicegame.rules.bluff.sight import sight
from voicegame.rules.setup import Seat


class Progress:
    def __init__(self, table: Table, game: Game, save: Callable[[Game], None]) -> None:
        self._table = table
        self._save = save
        self.game = game
        self.names = [player.name for player in game.setup.players]

    def keep(self, game: Game) -> None:
        self.game = game
        self._save(game)

    def move(self, game: Game, seat: Seat) -> None:
        """`seat` has handed something in, or tried to."""
        before = sight(self.game, None)
        if game != self.game:
            self.keep(game)
        if seat in before.waiting and seat not in sight(game, None).waiting:
            self._table.show(HandedIn(self.names[seat], voted=bool(before.answers)))
        self.show_round()

    def show_round(self) -> None:
        self._table.show(sight(self.game, None))
        for seat in range(len(self.names)):
            self._table.confide(seat, sight(self.game, seat))

    def show_scores(self) -> None:
        scores, board = dict(zip(self.names, self.game.scores, strict=True)), self.game.setup.board
        self._table.show(Scores(scores, len(board), spaces=board))
