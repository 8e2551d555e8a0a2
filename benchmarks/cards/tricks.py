"""Tricks against the host: random nouns, lists learnt by heart, and sitting on a DING space.

python -m benchmarks.cards.tricks en

The search keeps the list that has lasted longest, and changes a few of its phrases at a time.
"""

from collections import Counter
from itertools import cycle
from random import Random
from statistics import fmean

import typer

from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.rules.setup import BOARDS
from voicegame.locales import language
from voicegame.rules.players import Level
from voicegame.rules.words import split
from workshop import answerers
from workshop.pairs import pairs

_PHRASES = 10
_TABLES = ("parent,parent,teen,child", "expert,child,parent,child", "expert,child,child")


def main(lang: str, tries: int = 40) -> None:
    spoken, chance = language.load(lang), Random(1)
    book = phrasebook.load(spoken)
    for level in (Level.ADULT, Level.CHILD):
        bots = (answerers.random_nouns(lang, Random(seed)) for seed in range(tries))
        cards = [answerers.first_foul(spoken, b, level, n).card + 1 for n, b in enumerate(bots)]
        print(f"Random nouns, as {level}: rung on card", dict(sorted(Counter(cards).items())))
    said = [row["said"] for row in pairs(lang) if row["kind"] == "ordinary"]
    pools = [book.escapes.said, [text for text in said if len(split(text)) <= 5]]
    orders = {
        "in turn": (cycle, 0),
        "shuffled": (lambda some: answerers.shuffled(some, chance), 0),
        "in turn, and round the hot words": (cycle, 2 * _PHRASES),
        "each twice, and round the hot words": (lambda some: cycle(sorted(some * 2)), 2 * _PHRASES),
    }
    for name, (order, heeds) in orders.items():
        best, longest = chance.sample(pools[0], _PHRASES), 0
        for seed in range(tries):
            kept = chance.sample(best, chance.choice([0, 5, 8]))
            trial = [*dict.fromkeys([*kept, *chance.sample(chance.choice(pools), 20)])][:_PHRASES]
            lasts = answerers.first_foul(spoken, order(trial), Level.ADULT, seed, heeds).card + 1
            best, longest = (trial, lasts) if lasts >= longest else (best, longest)
        print(f"The best list, {name}, is rung on card {longest}: {'; '.join(best)}")
    for board in BOARDS:
        for table in _TABLES:
            games = answerers.board_games(table.split(","), board, 2000)
            answered = fmean(set(game.winners) <= set(game.turns) for game in games)
            seats = range(table.count(",") + 1)
            least = min(fmean(game.turns.count(p) / game.cards for game in games) for p in seats)
            print(f"{board}, {table}: the winner has answered in {answered:.1%} of games,", end=" ")
            print(f"and the least asked player answers {least:.0%} of the cards")


if __name__ == "__main__":
    typer.run(main)
