"""Whether lead-ins, early answers, laughter and shouted rings come out as the rules say.

    python -m benchmarks.listening.lively_evening ../shared/speech --kokoro FOLDER

Each kind of try is played at five tables of four, each in another recorded room.
"""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import typer

from voicegame import engines
from voicegame.bench import scenes
from voicegame.bench.corpus import Part
from voicegame.bench.figures import Share
from voicegame.locales import language
from workshop.lively_evening import play
from workshop.lively_players import KINDS, Person, Players, outbursts
from workshop.voices import ESPEAK, KOKORO

_TABLES = 5
_ACTORS = {Part.TUNE: ("sdap-alex", "sdap-karen"), Part.HELD_OUT: ("sdap-meghan",)}


def main(
    speech: Path,
    lang: str = "en",
    kokoro: Path | None = None,
    part: Part = Part.HELD_OUT,
    tries: int = 40,
    engine: str = "parakeet",
    kind: list[str] = KINDS,
    misses: bool = False,
) -> None:
    """In English, one at each table is a real actor."""
    spoken, actors = language.load(lang), _ACTORS[part]
    recogniser = engines.recogniser(engine, spoken)
    voices = [Person.synthetic(v, lang, kokoro) for v in (KOKORO if kokoro else ESPEAK)[part]]
    rooms = [*scenes.load("kitchen", speech).rooms] * (part is Part.HELD_OUT)
    rooms += scenes.load("home", speech, part=part).rooms
    with engines.voice(spoken) as voice:
        for each in kind:
            outcomes = []
            for number in range(_TABLES):
                chance = Random(f"{each} {number}")
                people = [Person.actor(speech, chance.choice(actors))] * (lang == "en")
                people += chance.sample(voices, 4 - len(people))
                table = dict(zip(chance.sample(spoken.animals, 4), people, strict=True))
                players = Players(table, outbursts(speech, actors), lang, chance)
                room = rooms[number * len(rooms) // _TABLES]
                count = tries // _TABLES
                outcomes += play(each, count, players, room, spoken, recogniser, voice, number)
            for outcome in (o for o in outcomes if misses and not o.is_right):
                attempt = outcome.attempt
                seen = [(round(at, 1), *list(vars(v).values())[:3]) for at, v in outcome.seen[:3]]
                print("   ", attempt.verdict, attempt.ringer, f"{attempt.end_s:.1f}", *seen)
            right = Share(sum(outcome.is_right for outcome in outcomes), len(outcomes))
            asked = Counter(outcome.is_right for outcome in outcomes if outcome.asked)
            print(
                f"{each.replace('_', ' ')}: {right}.",
                f"The host asked first in {asked[True]} of these, and in {asked[False]} others",
                flush=True,
            )
            if each == "a_clean_answer":
                waits = [o.next_question_s for o in outcomes if o.next_question_s]
                print(
                    f"    next question: median {np.median(waits):.2f} s,",
                    f"{sum(wait <= 1.2 for wait in waits)} of {len(waits)} within 1.2 s",
                )


if __name__ == "__main__":
    typer.run(main)
