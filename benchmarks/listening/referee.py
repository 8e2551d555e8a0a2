"""Fouls found and false bells, in each kind of speech and each scene.

    python -m benchmarks.listening.referee ../shared/speech MADE [--set-up whisper] [--row kitchen]

MADE is the folder that workshop.stand_ins wrote.
"""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from voicegame.bench.figures import bells, delays_ms
from voicegame.listening.decision import SetUp
from voicegame.locales import language
from workshop import fair_referee, unseen

_NOISES = {"household": unseen.household_sounds, "coughs": unseen.vocal_sounds}
_ROWS = [*unseen.ROWS, *_NOISES]


def noises(name: str, speech: Path, set_up: SetUp, every: int) -> None:
    for lang in language.codes():
        endings = (
            fair_referee.listening(set_up, clip)(sound, lang, lead).ending
            for clip, sound, lead in islice(_NOISES[name](speech), 0, None, every)
        )
        print(f"{name}, {lang}:", dict(Counter(type(e).__name__ for e in endings)), flush=True)


def main(
    speech: Path,
    made: Path,
    set_up: SetUp = SetUp.PARAKEET,
    row: Annotated[list[str] | None, typer.Option(help=", ".join(_ROWS))] = None,
    every: Annotated[int, typer.Option(help="Take only each nth clip.")] = 1,
) -> None:
    for name in row or _ROWS:
        if name in _NOISES:
            noises(name, speech, set_up, every)
            continue
        cases = islice(unseen.row(name, speech, made), 0, None, every)
        done = [fair_referee.trial(set_up, clip, scene) for clip, scene in cases]
        false = Counter(trial.verdict.value for trial in done if trial.rang and not trial.foul)
        late = [1000 * t.delay_s for t in done if t.foul and t.rang and not t.one_word]
        in_sentences = np.percentile(late, [50, 95]).round().tolist() if late else None
        print(
            f"{name}: found {bells(done, 'fouls found')}, false {bells(done, 'false bells')}",
            f"{dict(false)}, delay {delays_ms(done)} ms, in a sentence {in_sentences} ms",
            flush=True,
        )
        if name.startswith("lively"):  # The other source's actors were trained on in other roles.
            new = [trial for trial in done if trial.clip.source == "sdap"]
            print(f"  new actors: {bells(new, 'fouls found')}, {bells(new, 'false bells')}")


if __name__ == "__main__":
    typer.run(main)
