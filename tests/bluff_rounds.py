"""A table and a card, for the tests of bluff's rules."""

from dataclasses import replace

from voicegame.games.bluff.rules import board, moves
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.games.bluff.rules.game import Setup, Vote
from voicegame.games.bluff.words import ballot_for
from voicegame.rules.players import Level, Player, Roster

CHEF, JOE, TOM, RED = range(4)
TRUTH = "a sailor's knot"
LIES = ("A goat's bell", "A flat cake", "A wet sock")
QUESTION = Question("What is a snib?", "A sailor's knot.", LIES, "Tight!", ("rope knot",))
CARD = Card(Category.YELLOW, Level.ADULT, tuple(replace(QUESTION, text=f"{n}?") for n in (1, 2, 3)))
MATCHER = ballot_for("en").matcher
BLUFFS = {JOE: "joes", TOM: "toms", RED: "reds"}


def table(seats=4, at=None, played=0, spaces=50, **options):
    """The chef sits in the first seat."""
    roster = Roster.of(Player(str(seat)) for seat in range(seats))
    game = rules.start(roster, Setup(board.lay_out(spaces), **options), 0)
    game = replace(game, chef=CHEF, jokers_since=seats if played >= seats else None)
    return replace(game, scores=dict(enumerate(at)) if at else game.scores)


def written(game, bluffs=BLUFFS):
    game = rules.begin_round(game, CARD)
    for seat in rules.writers(game):
        game, _ = moves.hand_in(game, seat, bluffs.get(seat, f"by {seat}"), MATCHER)
    return moves.letter(game, MATCHER)


def texts(game):
    return [answer.text for answer in game.round.answers]


def cast(game, seat, text):
    """A vote with an exclamation mark has a joker on it."""
    place = texts(game).index(text.rstrip("!")) if text else None
    return moves.vote(game, seat, Vote(place, text.endswith("!")))
