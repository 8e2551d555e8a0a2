"""The cunning host against honest answers and against bots.

python -m benchmarks.cards.cunning en
python -m benchmarks.cards.cunning en --spoken --show 200

The answers in workshop/written are model-written, for every second card. Each is given to the
question that it was written for, and a follow-up gets one of the usual escapes. With --spoken they
are said by eSpeak's voices, and the host gets what Whisper makes of them.
"""

from collections import Counter
from collections.abc import Callable
from itertools import cycle

import typer

from voicegame import engines
from voicegame.bench.corpus import Part
from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.rules.cards import Card, Prompt
from voicegame.host.answers import answer_of
from voicegame.listening.expectation import Expectation
from voicegame.listening.recording import overhear
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.rules.fouls import Answer
from voicegame.rules.players import Level
from voicegame.rules.words import split
from workshop.answerers import bots, first_foul, honest, play
from workshop.box import yes_no_cards
from workshop.voices import ESPEAK, as_a_reply

_WINDOW = 30


def _hearing(spoken: Language) -> Callable[[str], Answer]:
    recogniser, voices = engines.whisper(spoken), cycle(ESPEAK[Part.HELD_OUT])

    def hear(text: str) -> Answer:
        sound = as_a_reply(text, spoken.code, next(voices))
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
