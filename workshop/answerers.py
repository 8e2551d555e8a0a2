"""Honest answerers and bots, who play against the cunning host.

The honest answers are model-written, for every second card.
"""

from collections.abc import Callable, Iterator
from itertools import count, cycle
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.rules import bell, simulation
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card, Prompt
from voicegame.games.yes_no.rules.setup import BOARDS, Mode, Setup, arrange
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, Player, Roster
from voicegame.rules.simulation import PLAYER_TYPES, Result
from voicegame.rules.words import split
from voicegame.understanding.understand import fit
from workshop.box import bluff_cards, yes_no_cards

_VARIED = {
    "en": ("banana", "{}", "a {}", "{}s", "big {}", "{} split", "two {}s", "my {}", "green {}"),
    "de": ("Banane", "{}", "eine {}", "{}n", "große {}", "{}nbrot", "zwei {}n", "meine {}"),
}
_ARTICLES = ("a", "an", "the", "ein", "eine", "einen", "der", "die", "das")
_MAYBE = {"en": ("maybe", "so", "not", "today", "later"), "de": ("vielleicht", "schon", "nicht")}


class Turn(NamedTuple):
    card: int
    prompt: Prompt
    answer: Answer
    ruling: Ruling
    dodged: bool


def honest(lang: str) -> dict[str, str]:
    """By the card's title and the question."""
    cards = {card.title: card for card in yes_no_cards(lang)}
    text = (Path(__file__).with_name("written") / "answers" / f"{lang}.tsv").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return {
        (title, question): answer
        for title, *answers in rows
        for question, answer in zip(cards[title].questions, answers, strict=True)
    }


def play(
    spoken: Language,
    cards: list[Card],
    reply: Callable[[Card, Prompt], Answer],
    level: Level = Level.ADULT,
    follow_ups: bool = True,
    heeds: int = 0,
    fit: Callable[[str, str, Language], float] = fit,
) -> Iterator[Turn]:
    """One player, and no foul ends a card. Who `heeds` the host thinks of another reply so many
    times, rather than say a hot word or an answer for the third time."""
    cunning = Cunning(phrasebook.load(spoken), seed=1)
    start = rules.start(Roster.of([Player("Ann", level)]), Setup(Mode.SOLO, None), 1)
    for number, card in enumerate(cards):
        game, script = rules.begin_card(start, start.asker, len(card.questions)), card.script
        game = cunning.before_a_card(game)
        while game.round:
            prompt = script[len(game.round.answers)]
            for _ in range(1 + heeds):
                answer = reply(card, prompt)
                plain = bell.judged(game.round, answer, spoken.vocabulary)
                if plain.verdict is Verdict.CLEAN:
                    break
            reading = cunning.read(
                game, prompt, answer, plain, fit(answer.text, prompt.text, spoken)
            )
            yield Turn(number, prompt, answer, reading.ruling, bool(reading.dodge))
            game, _ = bell.rule(game, answer, Ruling(Verdict.CLEAN))
            if game.round and follow_ups and reading.ruling.verdict is Verdict.CLEAN:
                script = cunning.follow_up(game, script)


def bots(spoken: Language) -> dict[str, Iterator[str]]:
    word, *ways = _VARIED[spoken.code]
    maybe, *tails = _MAYBE[spoken.code]
    return {
        "counts": cycle(spoken.talk.numbers[2:]),
        "counts in digits": map(str, count(1)),
        "counts down in sevens": map(str, count(500, -7)),
        "says the alphabet": cycle(ascii_lowercase.replace("m", "")),
        "spells": cycle("krokodilstraenen"),
        "varies a noun": cycle(way.format(word) for way in ways),
        "varies an escape": cycle([maybe, *(f"{maybe} {tail}" for tail in tails)]),
    }


def random_nouns(lang: str, chance: Random) -> Iterator[str]:
    """Half are among those that the host knows, and half from the lies of the other game."""
    known = phrasebook.load(language.load(lang)).phrases.nouns
    lies = [lie for card in bluff_cards(lang) for q in card.questions for lie in q.lies]
    ends = [split(lie)[-1] for lie in lies if split(lie)[-2:-1] in [(a,) for a in _ARTICLES]]
    while True:
        yield chance.choice(chance.choice([known, ends]))


def shuffled(phrases: list[str], chance: Random) -> Iterator[str]:
    while True:
        yield from chance.sample(phrases, len(phrases))


def first_foul(
    spoken: Language, bot: Iterator[str], level: Level, seed: int = 0, heeds: int = 0
) -> Turn:
    cards = [card for card in yes_no_cards(spoken.code) if card.level is level]
    Random(seed).shuffle(cards)
    turns = play(spoken, cards, lambda *_: Answer(next(bot)), level, heeds=heeds)
    return next(turn for turn in turns if turn.ruling.verdict is not Verdict.CLEAN)


def board_games(types: list[str], board: str, games: int) -> list[Result]:
    roster = Roster.of(Player(str(n), PLAYER_TYPES[kind]) for n, kind in enumerate(types))
    setup, chance = arrange(roster.playing, Mode.BOARD, board=BOARDS[board]), Random(1)
    skills = {player: simulation.SKILLS[types[player]] for player in roster.seated}
    return [simulation.play(roster, setup, skills, True, chance) for _ in range(games)]
