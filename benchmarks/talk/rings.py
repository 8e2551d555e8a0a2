"""Spoken rings after an answer in another voice, through the race's own code.

python -m benchmarks.talk.rings de ../shared/speech --kokoro FOLDER
"""

from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import typer

from voicegame import engines
from voicegame.audio.room import Block
from voicegame.audio.samples import Samples, rms, silence, ticks
from voicegame.bench import scenes
from voicegame.bench.corpus import Part
from voicegame.bench.figures import Share
from voicegame.games.yes_no.host.race import Bells
from voicegame.host import topics
from voicegame.host.dialogue import Reply
from voicegame.listening.events import Called, Ending
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.voices import Voices
from voicegame.rules.players import Player, Roster
from workshop.box import with_all_words
from workshop.voices import ESPEAK, KOKORO, espeak, kokoro_says

_TALK = {
    "en": (
        "Oh, come on!",
        "Good one.",
        "Really?",
        "Nice.",
        "That was close.",
        "Ha ha!",
        "I think so too.",
    ),
    "de": (
        "Ach, komm!",
        "Sehr gut.",
        "Echt?",
        "Nicht schlecht.",
        "Das war knapp.",
        "Ha ha!",
        "Die ist gut.",
    ),
}


def main(
    lang: str,
    speech: Path,
    kokoro: Path | None = None,
    part: Part = Part.HELD_OUT,
    count: int = 120,
    engine: str = "whisper",
    misses: bool = False,
) -> None:
    """The ring begins 0.15 to 1 s after the answer. Each voice is known from four answers."""
    spoken, chance, rng = with_all_words(lang), Random(0), np.random.default_rng(0)
    recogniser, voices = engines.recogniser(engine, spoken), (KOKORO if kokoro else ESPEAK)[part]
    answers, ding = (*spoken.demo["slips"], *spoken.demo["clean"][:4]), spoken.choices["ding"][0]

    def says(text: str, voice: str) -> Samples:
        accent = "en-us" if lang == "en" else lang
        sound = (
            kokoro_says(text, lang, voice, kokoro) if kokoro else espeak(text, f"{accent}+{voice}")
        )
        return 0.05 * sound / rms(sound)

    def race(scene: scenes.Scene, call: str) -> tuple[list[str], str, bool, str]:
        """Who rang, who did call, and whether the host would ask."""
        table = dict(
            zip(chance.sample(spoken.animals, 4), chance.sample(voices, len(voices)), strict=False)
        )
        answerer, ringer, *_ = table
        roster, known = Roster.of(Player(name, animal=name) for name in table), Voices()
        for name, voice in table.items():
            for text in answers[-4:]:
                sound = says(text, voice)
                known.learn(name, scene.around(sound, rng)[scenes.LEAD :][: len(sound)])
        parts = [silence(ticks(0.4)), says(chance.choice(answers), table[answerer])]
        called = call.format(ding.title(), ringer) or chance.choice(_TALK[lang])
        parts += [silence(ticks(chance.uniform(0.15, 1))), says(called, table[ringer])]
        bells, listener = (
            Bells(roster, spoken, nods=True),
            Listener(recogniser, spoken, voices=known),
        )
        asked = Expectation(3, speaker=answerer, bystanders=tuple(table)[1:])
        expected = topics.listening_for(topics.in_play(spoken), bells.in_a_race(asked), spoken)
        listener.expect(range(scenes.LEAD, scenes.LEAD), expected)
        sound = scene.around(np.concatenate(parts), rng)
        events = listener.feed(Block(sound, silence(len(sound))))
        rings = tuple(e for e in events if isinstance(e, Called) and e.phrase in expected.rings)
        ending = next(event for event in events if isinstance(event, Ending))
        read = bells.read(Reply(ending, rings), roster.seated[1:])
        rang = list(dict.fromkeys(roster[ring.player].name for ring in read.rings))
        asks = read.nameless_s is not None or read.unclear_s is not None
        return rang, ringer, asks, ending.text

    for name in ("quiet", "kitchen"):
        run, hits = partial(race, scenes.load(name, speech)), defaultdict(list)
        for kind, call, times in (
            ("named", "{} {}!", count),
            ("bare", "{}!", count // 2),
            ("other talk", "", count // 2),
        ):
            for _ in range(times):
                rang, ringer, asks, heard = run(call)
                hits[f"{kind}, the right player"].append(
                    rang == [ringer] * bool(call) and not (asks and not rang)
                )
                hits[f"{kind}, asked who"].append(asks and not rang)
                hits[f"{kind}, a wrong player"].append(
                    bool(set(rang) - ({ringer} if call else set()))
                )
                if misses and not hits[f"{kind}, the right player"][-1]:
                    print(f"  {kind} {ringer}: {rang} {asks} {heard}")
        for kind, each in hits.items():
            print(f"{name}, {kind}: {Share(sum(each), len(each))}", flush=True)


if __name__ == "__main__":
    typer.run(main)
