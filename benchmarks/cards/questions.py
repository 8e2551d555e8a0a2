"""Can a listener follow our questions? Each is spoken by the host's voice, timed and heard again.

    python -m benchmarks.cards.questions                             # all of them
    python -m benchmarks.cards.questions --only "Did you eat it?"    # after rewriting one

The listener is Whisper without our adapter, which was trained on these very questions. It hears
a short window, as in the game. What it misses it hears again in the slow 30 s window that it was
trained on, which tells a hard question from a hasty listener.
"""

import os
import re
import statistics
import tempfile
from typing import Annotated

import typer

from voicegame import engines
from voicegame.audio.samples import VOICE_RATE
from voicegame.locales import language
from voicegame.locales.language import Language
from workshop.box import yes_no_cards
from workshop.plain_listener import plain_whisper, share_heard

_ENOUGH = 0.8
_LONGEST_S = 5
_NAME = "Anna"
# Digits and symbols, capitals in a row, a full stop inside a word or after a short form.
_STUMBLE = re.compile(
    r"[^\w\s,.?!:'’-]|[\d_]|\b[A-ZÄÖÜ]{2,}|\w\.\w|\b(?:Mrs?|Ms|Dr|St|Nr|ca|bzw|usw|etc|vs)\b"
)


def measure(spoken: Language, questions: list[str], listen: bool) -> None:
    hear = plain_whisper(spoken.code) if listen else None
    seconds, first, second = [], [], []
    stumbles = [question for question in questions if _STUMBLE.search(question)]
    for question in stumbles:
        print(f"symbol  {question}")
    with engines.voice(spoken) as voice:
        for question in questions:
            sound = voice.render(question).result()
            seconds.append(len(sound) / VOICE_RATE)
            if seconds[-1] >= _LONGEST_S:
                print(f"{seconds[-1]:4.1f} s  {question}", flush=True)
            if hear:
                first.append(share_heard(question, hear(sound, False), spoken))
            if hear and first[-1] < _ENOUGH:
                second.append(share_heard(question, heard := hear(sound, True), spoken))
                print(f"{first[-1]:4.0%}, then {second[-1]:4.0%}  {question}  ->  {heard}")
    print(
        f"{spoken.name}: {len(questions)} different questions, "
        f"{len(stumbles)} with an abbreviation or symbol, "
        f"{sum(s >= _LONGEST_S for s in seconds)} of {_LONGEST_S} s or more "
        f"(median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s)"
    )
    if hear:
        print(
            f"{spoken.name}: {len(first) - len(second)} came back with at least "
            f"{_ENOUGH:.0%} of their words, "
            f"and {sum(share >= _ENOUGH for share in second)} more in the whole window"
        )


def main(
    lang: Annotated[list[str] | None, typer.Option(help="By default, every language.")] = None,
    listen: Annotated[list[str] | None, typer.Option(help="By default, English.")] = None,
    only: Annotated[list[str] | None, typer.Option(help="Only this question.")] = None,
) -> None:
    for code in lang or language.codes():
        written = dict.fromkeys(q for card in yes_no_cards(code) for q in card.questions)
        chosen = [q for q in written if not only or q in only]
        if chosen:
            questions = [question.replace("{name}", _NAME) for question in chosen]
            # Cached speech would keep the lucky renderings while the others are reworded.
            with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
                measure(language.load(code), questions, code in (listen or ["en"]))


if __name__ == "__main__":
    typer.run(main)
