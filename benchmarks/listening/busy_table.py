"""Wrong rulings in whole cards at a busy table.

    python -m benchmarks.listening.busy_table ../shared/speech

Four held-out voices sit in a recorded room, with a household sound 10 dB below them. One listener
hears all their cards, and knows no voice at the start. In every fifth turn another player gets a
word in first, and that is yes or no wherever one of them was recorded saying it.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.room import Block
from voicegame.audio.samples import Samples, loud_span, rms, silence, ticks
from voicegame.bench import scenes
from voicegame.bench.corpus import Clip, Part, read_manifest
from voicegame.bench.figures import Share
from voicegame.host.answers import answer_of
from voicegame.listening.events import Ending, OtherVoice
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.voice_detector import FRAME
from voicegame.locales import language
from voicegame.rules.fouls import Verdict, judge
from workshop.clips import by_speaker, truth

_ANSWERS_A_GAME = 160
"""Of four players to ten cards: voicegame simulate --mode travel"""
_ENGLISH = language.load("en")
_LEVEL = 0.03
_QUESTION = ticks(1.5)
_LONGEST_ANSWER = ticks(2.5)


class Table:
    def __init__(self, listener: Listener, scene: scenes.Scene, chance: Random) -> None:
        self._listener, self._chance = listener, chance
        self._room, noise = chance.choice(scene.rooms), chance.choice(scene.noises)
        self._noise = noise * _LEVEL / rms(noise) * 10 ** (-scene.snr_db / 20)

    def turn(self, clips: list[Clip], expected: Expectation) -> Ending:
        """The clips are said one after another, once the question has ended."""
        listener, parts = self._listener, [silence(_QUESTION)]
        for clip in clips:
            parts += [silence(ticks(self._chance.uniform(0.3, 1.1))), self._said(clip)]
        sound = scenes.in_the_room(np.concatenate([*parts, silence(ticks(20))]), self._room)
        listener.expect(range(listener.now, listener.now + _QUESTION), expected)
        for frame in sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME):
            noise = self._noise.take(range(listener.now, listener.now + FRAME), mode="wrap")
            events = listener.feed(Block(np.clip(frame + noise, -1, 1), silence(FRAME)))
            if events and isinstance(events[-1], Ending):
                return events[-1]
        raise TimeoutError("The turn did not end.")

    def _said(self, clip: Clip) -> Samples:
        sound = files.read(clip.path)
        start, end = loud_span(sound, 30)
        sound = sound[max(0, start - 800) : end + 1600][:_LONGEST_ANSWER]
        return sound * _LEVEL / rms(sound) * 10 ** (self._chance.uniform(-3, 3) / 20)


def main(
    speech: Path, part: Part = Part.HELD_OUT, tables: int = 12, engine: str = "parakeet"
) -> None:
    listed = [clip for clip in read_manifest(speech / "en-voices") if clip.part is part]
    speakers = by_speaker([clip for clip in listed if not _ENGLISH.vocabulary.command(clip.text)])
    recogniser, scene = engines.recogniser(engine, _ENGLISH), scenes.load("home", speech, part=part)
    counts = Counter()
    for number in range(tables):
        chance = Random(number)
        names = chance.sample(sorted(speakers), 4)
        table = Table(Listener(recogniser, _ENGLISH), scene, chance)
        # Two cards each, and no clip answers twice. A foul is the last answer of its card.
        cards = [(name, speakers[name][lap::2]) for lap in range(2) for name in names]
        turns = [
            (n, c) for n, card in cards for c in sorted(card, key=lambda c: truth(c) == "word")
        ]
        for place, (name, clip) in enumerate(turns):
            others = tuple(other for other in names if other != name)
            expected, first = Expectation(3, speaker=name, bystanders=others), []
            if place % 5 == 4:
                talk = sorted((c for o in others for c in speakers[o]), key=lambda c: len(c.text))
                first = [chance.choice([c for c in talk if truth(c) == "word"] or talk[:3])]
            ending = table.turn([*first, clip], expected)
            if isinstance(ending, OtherVoice):
                counts["questions asked again"] += 1
                ending = table.turn([clip], replace(expected, asked_again=True))
            verdict = judge(answer_of(ending), [], _ENGLISH.vocabulary).verdict
            counts["answers"] += 1
            counts["fouls"] += truth(clip) is Verdict.WORD
            counts["bystanders' fouls"] += any(truth(c) is Verdict.WORD for c in first)
            if verdict is not truth(clip):
                kind = "missed fouls" if verdict is Verdict.CLEAN else f"false {verdict}"
                counts[f"{kind}{' with a bystander' * len(first)}"] += 1
                counts["wrong"] += 1
    wrong = Share(counts.pop("wrong", 0), counts["answers"])
    a_game = _ANSWERS_A_GAME * wrong.hits / wrong.of
    print(f"wrong rulings: {wrong}, or {a_game:.1f} a game", dict(sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    typer.run(main)
