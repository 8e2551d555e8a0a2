"""Each moment of the big screen at its worst: six long names, and bluffs of 80 characters."""

from voicegame.games.bluff import views as bluff
from voicegame.games.bluff.rules import board
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.player_view import PlayerView
from voicegame.games.yes_no import views as yes_no
from voicegame.games.yes_no.rules.setup import BOARDS
from voicegame.host import views
from voicegame.listening.events import Speaking
from voicegame.rules.fouls import Ruling, Verdict
from voicegame.rules.players import Player

NAMES = (
    "Maximilianemwolfgang",
    "Wolfgang Amadeus Oberammergauer",
    "Grandma Hildegard",
    "Anna-Magdalena Wittgenstein von Weinheim",
    "Bartholomew Junior",
    "Konstantin",
)
PLAYERS = tuple(map(Player, NAMES))
BLUFF = "a wooden hammer with which women would whack warm mammoth marmalade on wednesday"
ANSWERS = tuple(f"{letter}{BLUFF[1:]}" for letter in "abcdefg")
QUESTION = "What did the town council of a small harbour town forbid on its bridges in 1907?"
SCORES = dict(zip(NAMES, range(10, 16), strict=True))
NO_MENU = views.Offered("", ())


def of_the_menus():
    """Each has its name, its views, and words that must be on the stage."""
    animals = ("Tiger", "Penguin", "Elephant", "Monkey", "start")
    asking = [views.Said("Who's next?"), views.Offered("next_player", animals)]
    yield "lobby", [views.Lobby(PLAYERS[:5]), views.Said(QUESTION * 3), *asking], "Join in"
    games = views.Offered("game", ("forbidden words", "bluffing"))
    yield "menu", [views.Lobby(PLAYERS), views.Said("Which game?"), games], "bluffing"


def of_bluff(picture):
    spaces = board.lay_out(board.LENGTHS["long"])
    start = [NO_MENU, views.GameStarted("bluff", PLAYERS, True), views.Scores(SCORES, 48)]
    yield "title", [*start, bluff.Pieces(spaces, SCORES, {})], "The bluffing game"
    for kind, path in ((Category.BLUE, ""), (Category.PICTURE, picture)):
        described = QUESTION * 2 if path else ""
        round_ = bluff.RoundStarted(NAMES[0], kind, QUESTION, path, described, kind)
        waiting = bluff.RoundChanged(NAMES, PlayerView((), ()))
        yield f"{kind}", [round_, waiting, views.Said(QUESTION)], "Waiting for"
        done = bluff.RoundChanged((), PlayerView((), ()))
        yield f"{kind} answers", [bluff.Lettered(ANSWERS), *map(views.Said, ANSWERS)], ANSWERS[6]
        yield f"{kind} believed", [done, bluff.Spotlight(0, NAMES[1:], 10)], "Believed by"
        yield f"{kind} lie", [bluff.Revealed(0, False, NAMES[:1], NAMES[1:], NAMES)], "Made up by"
        yield f"{kind} drum roll", [bluff.Spotlight(None)], "the truth is"
        lies = [bluff.Revealed(n, False, (NAMES[n],), (NAMES[n - 1],), NAMES) for n in range(6)]
        truth = [bluff.Revealed(6, True, (), (), ()), bluff.Spotlight(6, remark=QUESTION)]
        yield f"{kind} truth", [*lies, *truth], ANSWERS[6]
        yield f"{kind} reveal", [bluff.Spotlight(None, over=True)], "The truth"
    wide = tuple(f"{letter}{' mwmwmwmwm' * 8}"[:80] for letter in "abcdefg")
    yield "wide reveal", [bluff.Lettered(wide)], wide[6]
    moved = {name: 3 * score - 28 for name, score in SCORES.items()}
    yield "move", [views.Scores(moved, 48), bluff.Pieces(spaces, moved, {})], wide[6]
    awards = [views.Awarded("", name, f"{name} has fooled the others 12 times.") for name in NAMES]
    encore = views.Offered("encore", ("play again", "another game", "new players", "quit"))
    start = [views.GameStarted("bluff", PLAYERS, True), views.Scores(SCORES, 48)]
    yield "finale", [*start, views.Won(NAMES[3:]), *awards[:3], encore], "fooled the others"


def of_yes_no():
    start = [NO_MENU, views.GameStarted("yes-no", PLAYERS), views.Scores(SCORES, 16)]
    start.append(yes_no.Pieces(BOARDS["long"] * 2, SCORES, ""))
    yield "board", start, "Never say yes or no"
    asked = views.Asked(NAMES[1], QUESTION, 1, 9, NAMES[2:], True, "absolutely")
    yield "question", [asked, views.Meters(0, 2.5, 3)], "3 s"
    yield "answer", [Speaking(0, BLUFF), views.Meters(0, None, 3)], BLUFF
    ruled = yes_no.Ruled(
        NAMES[1], "oh yeah", Verdict.WORD, "ding", False, "yeah", NAMES[2:4], NAMES[4:]
    )
    yield "bell", [ruled, views.Scores(SCORES, 16)], "said “yeah”"
    yield "pause", [views.Offered("pause", ("continue",))], "said “yeah”"
    umpire = views.Offered("objection", ("stands", "cancel"), NAMES[3])
    yield "objection", [views.Objected(), umpire], f"{NAMES[3]} decides"
    yield "outcome", [NO_MENU, views.Decided(views.Decision.CANCELLED)], "is cancelled"
    clean = [views.Heard("sure", NAMES[1]), yes_no.Ruled(NAMES[1], "", Verdict.CLEAN, "", False)]
    missed = yes_no.CardOver(NAMES[1], False, Ruling(Verdict.WORD, "nope"))
    yield "unrung", [*clean, missed], "Nobody rang!"
    yield "clean card", [*clean, yes_no.CardOver(NAMES[1], True)], "A clean card!"


def of_one_player():
    name = NAMES[3]
    start = [views.GameStarted("yes-no", (Player(name),)), views.Scores({name: 2}, None)]
    hardships = ("Maybe and perhaps are forbidden.", "Nothing you say will be believed.")
    climb = yes_no.Climbing(19, 20, 2, "judge", "Judge Wigglesworth", hardships, (), False)
    yield "ladder", [*start, climb], "Judge Wigglesworth"
    asked = [views.Asked(name, QUESTION, 1, 9), views.Meters(0, 1.5, 2)]
    yield "ladder question", asked, "Rung 19 of 20"
    yield "daily", [*start, yes_no.TheDay("2027-01-04", 1, 1, 3, 12), *asked], "Days in a row: 12"
    record = views.Won((), ("You survived 7 cards.", "That's a new record!"))
    yield "record", [*start, record], "a new record"


def all_moments(picture):
    return [*of_the_menus(), *of_bluff(picture), *of_yes_no(), *of_one_player()]
