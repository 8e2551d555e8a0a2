"""A game of yes-no as it stands, with its card and its open ruling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.questioning import JudgedAnswer
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules import seating
from voicegame.games.yes_no.rules.bell import Outcome
from voicegame.games.yes_no.rules.cards import Prompt
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.views import Pieces
from voicegame.host.context import Context
from voicegame.host.running import Running
from voicegame.host.views import Scores
from voicegame.rules.players import Player, PlayerId


@dataclass(frozen=True)
class Case:
    """A ruling that can still be objected to."""

    before: Game
    questions: Sequence[Prompt]
    judged: JudgedAnswer
    outcomes: Sequence[Outcome]
    earlier: "Case | None" = None
    """The one that it closed, if its word may have been part of a protest against that."""


class Progress(Running[Game]):
    def __init__(self, context: Context, game: Game, save: Callable[[Game], None]) -> None:
        self._context = context
        self._commentary = Commentary(context.talk)
        self._save = save
        self._game = game
        self.questions: Sequence[Prompt] = ()
        self.case: Case | None = None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def whose_turn(self) -> PlayerId:
        game = self._game
        return game.round.answerer if game.round else rules.possible_answerers(game)[0]

    @property
    def may_object(self) -> bool:
        return self.case is not None

    def name(self, player: PlayerId) -> str:
        return self._game.roster[player].name

    def hold(self, game: Game) -> None:
        """A step that a power cut may lose."""
        self._game = game

    def keep(self, game: Game) -> None:
        self._game = game
        self._save(game)

    def show_scores(self) -> None:
        game, table = self._game, self._context.table
        table.show(Scores(game.standings, game.setup.target))
        if board := game.setup.board:
            table.show(Pieces(board, game.standings, self._context.language.screen["board"]))

    def joined_by(self, player: Player) -> Game:
        return seating.join(self._game, player)

    def without(self, player: PlayerId) -> Game:
        return seating.leave(self._game, player)

    def skipping(self, player: PlayerId) -> Game:
        return seating.skip(self._game, player)

    def change(self, game: Game) -> list[str]:
        news = self._commentary.goal(game) if game.setup != self._game.setup else []
        self.case = None
        self.keep(game)
        self.show_scores()
        return news

    def bookmark(self) -> Callable[[], None]:
        game, questions, case = self._game, self.questions, self.case

        def restore() -> None:
            self.change(game)
            self.questions, self.case = questions, case

        return restore

    def standings(self) -> list[str]:
        return self._commentary.standings(self._game)

    def help(self) -> list[str]:
        line = self._context.talk.line
        return [line("help"), *self._commentary.how_to_ring(self._game), line("what_to_ask")]
