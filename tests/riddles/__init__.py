"""A third game, to show what one must bring. In turn, players solve riddles."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from voicegame.decks.card_format import CardFormat
from voicegame.host.game_host import GameHost
from voicegame.host.game_spec import GameSpec
from voicegame.host.match import Match
from voicegame.host.page import Message, Page
from voicegame.host.records import Figure
from voicegame.host.views import Asked, Shown
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.fouls import Answer
from voicegame.rules.history import Case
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

    def match(self, running, resources):
        return Riddling(running, resources.cards)


class Riddling(Match):
    def __init__(self, running, cards):
        super().__init__(running)
        self._cards = cards

    @property
    def whose_turn(self):
        game = self._game
        in_line = game.roster.clockwise(game.roster.seated[game.asked % len(game.roster.seated)])
        return min(in_line, key=game.skipping.__contains__)

    async def step(self):
        game, running, player = self._game, self._running, self.whose_turn
        riddle, solution = self._cards[game.asked % len(self._cards)]
        guess = await self._guess(running.name(player), riddle)
        score = game.scores[player] + (guess == solution) * running.preferences.of(PRIZE)
        after = replace(
            game, scores={**game.scores, player: score}, asked=game.asked + 1, skipping=()
        )
        running.rule(after, Case(player, Answer(guess)))
        if guess == solution:
            self._table.show(Solved(running.name(player)))
        running.show_scores()

    async def _guess(self, name, riddle):
        guesses = []

        def has_tapped():
            guesses.extend(text for by, text in self._table.take_moves() if by == name)
            return bool(guesses)

        expected = Expectation(60, TurnType.VOTE, timed=False)
        ending = await self._running.ask(Asked(name, riddle, 1, 1), expected, has_tapped)
        return guesses[0] if guesses else ending.text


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
