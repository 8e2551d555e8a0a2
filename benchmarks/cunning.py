"""The cunning host against honest answers and against bots.

python -m benchmarks.cunning en
python -m benchmarks.cunning en --spoken --show 200

The answers in benchmarks/answers are model-written, for every second card. Each is given to the
question that it was written for, and a follow-up gets one of the usual escapes. With --spoken they
are said by eSpeak's voices, and the host gets what Whisper makes of them.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, cycle
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import typer

from benchmarks.box import yes_no_cards
from benchmarks.understanding import ESPEAK
from benchmarks.voices import espeak
from voicegame import engines
from voicegame.audio.samples import silence, ticks
from voicegame.bench.corpus import Part
from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card, Prompt
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import Mode, Setup
from voicegame.host.answers import answer_of
from voicegame.listening.expectation import Expectation
from voicegame.listening.recording import overhear
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.rules.fouls import Answer, Ruling, Verdict, judge
from voicegame.rules.players import Level, Player, Roster
from voicegame.rules.words import split

_WINDOW = 30
_VARIED = {
    "en": ("banana", "{}", "a {}", "{}s", "big {}", "{} split", "two {}s", "my {}", "green {}"),
    "de": ("Banane", "{}", "eine {}", "{}n", "große {}", "{}nbrot", "zwei {}n", "meine {}"),
}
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
    text = (Path(__file__).with_name("answers") / f"{lang}.tsv").read_text("utf-8")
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
) -> Iterator[Turn]:
    """One player, and no foul ends a card."""
    cunning = Cunning(phrasebook.load(spoken), seed=1)
    start = rules.start(Roster.of([Player("Ann", level)]), Setup(Mode.SOLO, None), 1)
    for number, card in enumerate(cards):
        game, script = rules.begin_card(start, start.asker, len(card.questions)), card.script
        hot = cunning.hot_word_for(game, game.asker)
        game = rules.with_cunning(game, Pressure.NONE, hot, own_question=False)
        while game.round:
            prompt = script[len(game.round.answers)]
            answer = reply(card, prompt)
            plain = judge(answer, game.round.answers, spoken.vocabulary)
            reading = cunning.read(game, prompt, answer, plain)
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


def first_foul(spoken: Language, bot: Iterator[str], level: Level) -> Turn:
    cards = [card for card in yes_no_cards(spoken.code) if card.level is level]
    turns = play(spoken, cards, lambda *_: Answer(next(bot)), level)
    return next(turn for turn in turns if turn.ruling.verdict is not Verdict.CLEAN)


def _hearing(spoken: Language) -> Callable[[str], Answer]:
    recogniser, voices = engines.whisper(spoken), cycle(ESPEAK[Part.HELD_OUT])
    accent = "en-us" if spoken.code == "en" else spoken.code

    def hear(text: str) -> Answer:
        sound = espeak(text, f"{accent}+{next(voices)}")
        sound = np.concatenate([silence(ticks(0.4)), 0.3 * sound / np.abs(sound).max()])
        return answer_of(overhear(sound, recogniser, spoken, Expectation(3)))

    return hear


def main(lang: str, spoken: bool = False, show: int = 0) -> None:
    words, answers = language.load(lang), honest(lang)
    cards = [card for card in yes_no_cards(lang) if (card.title, card.questions[0]) in answers]
    hear, escapes = _hearing(words) if spoken else Answer, cycle(words.demo["clean"])

    def reply(card: Card, prompt: Prompt) -> Answer:
        return Answer(next(escapes)) if prompt.trap else hear(answers[card.title, prompt.text])

    turns = list(play(words, cards, reply))
    taken = [(at, turn.prompt) for at, turn in enumerate(turns) if turn.prompt.trap]
    small = phrasebook.load(words).grammar.function_words
    repeating = sum(
        bool(set(split(prompt.text)) & set(split(turns[at - 1].answer.text)) - small)
        for at, prompt in taken
    )
    twice = sum(p.text == q.text for a, p in taken for b, q in taken if 0 < b - a < _WINDOW)
    for at, prompt in taken[:show]:
        before = turns[at - 1]
        print(f"{before.prompt.text} / {before.answer.text} / [{prompt.trap}] {prompt.text}")
    print(f"{len(taken)} of {len(turns)} questions are follow-ups ({len(taken) / len(turns):.0%})")
    print(f"{repeating / len(taken):.0%} repeat a main word of the last answer, {twice} come twice")
    print(dict(Counter(str(prompt.trap) for _, prompt in taken)))
    plain = list(
        play(words, cards, lambda c, p: Answer(answers[c.title, p.text]), follow_ups=False)
    )
    print(f"Called out or rung for dodging: {sum(t.dodged for t in plain)} of {len(plain)} answers")
    for level in (Level.ADULT, Level.CHILD):
        for name, bot in bots(words).items():
            foul = first_foul(words, bot, level)
            print(f"The {level} who {name}: {foul.ruling.verdict} on card {foul.card + 1}")


if __name__ == "__main__":
    typer.run(main)
