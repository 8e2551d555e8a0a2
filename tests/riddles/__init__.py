"""A third game, to show what one must bring. In turn, players solve riddles."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from voicegame.decks.card_format import CardFormat
from voicegame.host.game_host import GameHost
from voicegame.host.game_spec import GameSpec
from voicegame.host.page import Message, Page
from voicegame.host.records import Figure
from voicegame.host.views import Asked, GameOver, GameStarted, Scores, Shown
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import Roster
from voicegame.rules.state import GameState
from voicegame.storage.games import SaveFormat
from voicegame.storage.settings import Option

HERE = Path(__file__).parent
PRIZE = Option("prize", int, "Points for a riddle.", 1)


@dataclass(frozen=True)
class Game(GameState):
    target: int
    asked: int = 0

    @property
    def winners(self):
        return tuple(player for player, score in self.scores.items() if score >= self.target)


class Cards(CardFormat):
    card_keys = ("riddle", "solution")

    def card(self, draft, deck):
        return draft[0].text("riddle"), draft[0].text("solution")

    def text_of(self, card):
        return card[0]

    def as_json(self, card):
        return dict(zip(self.card_keys, card, strict=True))


@dataclass(frozen=True)
class Solved(Shown):
    name: str

    def event(self):
        return {"event": "solved", "player": self.name}

    def write(self, terminal):
        terminal.say(f"* {self.name} *")


class Host(GameHost):
    def start(self, plan, seed):
        roster = Roster.of(plan.players)
        return Game(roster, dict.fromkeys(roster.seated, 0), self._options.target or 2)

    def opening(self, game, with_rules):
        return [self._context.talk.line("rules", game.target)]

    def standings(self, game):
        return [self._context.talk.places(game.standings, "rules", game.target)]

    async def play(self, game, opening, resources):
        table = self._context.table
        table.show(GameStarted(RIDDLES.name, game.roster.playing))
        table.show(Scores(game.standings, game.target))
        await self._context.talk.say(*opening)
        while not game.is_over:
            player = game.roster.seated[game.asked % len(game.roster.seated)]
            riddle, solution = resources.cards[game.asked % len(resources.cards)]
            solved = await self._guess(game.roster[player].name, riddle) == solution
            score = game.scores[player] + solved * self._context.preferences.of(PRIZE)
            game = replace(game, scores={**game.scores, player: score}, asked=game.asked + 1)
            resources.save(game)
            if solved:
                table.show(Solved(game.roster[player].name))
            table.show(Scores(game.standings, game.target))
        table.show(GameOver(game.roster.names(game.winners)))

    async def _guess(self, name, riddle):
        table, guesses = self._context.table, []

        def has_tapped():
            guesses.extend(text for by, text in table.take_moves() if by == name)
            return bool(guesses)

        table.show(Asked(name, riddle, 1, 1))
        expected = Expectation(60, TurnType.VOTE, timed=False)
        reply = await self._context.talk.hear([riddle], expected, until=has_tapped)
        return guesses[0] if guesses else reply.ending.text


class Guess(Message):
    type: Literal["guess"]
    text: str


class RiddlePage(Page):
    script = HERE / "page.js"
    messages = (Guess,)
    _solver = ""

    def show(self, view):
        if isinstance(view, Solved):
            self._solver = view.name

    def public(self):
        return {"solver": self._solver}

    def move_of(self, name, message):
        return (name, message.text) if isinstance(message, Guess) else None


def records(played):
    points = sum(game.scores[player] for game, player in played)
    yield Figure("riddle_points", points, f"riddle points {points}")


RIDDLES = GameSpec(
    name="riddles",
    words=HERE,
    saves=SaveFormat(Game),
    cards=Cards("riddles", HERE, box=HERE),
    host=Host,
    page=RiddlePage,
    options=(PRIZE,),
    records=records,
)
