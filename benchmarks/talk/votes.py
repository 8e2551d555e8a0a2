"""How many spoken votes are understood at the first try, and how many go to a wrong answer.

python -m benchmarks.talk.votes en --piper en_GB-cori-high.onnx --speech ../shared/speech/en
"""

from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.room import Block
from voicegame.audio.samples import Samples, silence, ticks
from voicegame.bench.corpus import Part, read_manifest
from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.matching import plain
from voicegame.games.bluff.words import ballot_for
from voicegame.listening.events import Ending
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.locales import language
from workshop.box import bluff_cards
from workshop.voices import renditions

_CHATTER = {"en": ["Hang on.", "No idea.", "Um."], "de": ["Moment.", "Keine Ahnung.", "Ähm."]}


def main(
    lang: str,
    piper: Path | None = None,
    speech: Path | None = None,
    engine: str = "whisper",
) -> None:
    spoken, chance = language.load(lang), Random(1)
    recogniser, ballot = engines.recogniser(engine, spoken), ballot_for(spoken.code)
    questions = [question for card in bluff_cards(lang) for question in card.questions]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    misses: Counter[str] = Counter()

    def some_answers() -> list[str]:
        question = chance.choice(questions)
        return [plain(text) for text in (question.truth, *question.lies)]

    def count(kind: str, sound: Samples, answers: list[str], meant: Vote | None, text: str) -> None:
        def makes_sense(heard: str) -> bool:
            return bool(ballot.read(heard, answers))

        listener = Listener(recogniser, spoken)
        guesses = (*ballot.phrases(4, joker=bool(meant and meant.joker)), *answers)
        listener.expect(
            range(0), Expectation(1, TurnType.VOTE, makes_sense=makes_sense, guesses=guesses)
        )
        sound = np.concatenate([silence(ticks(0.4)), sound, silence(ticks(1.5))])
        events = listener.feed(Block(sound, silence(len(sound))))
        heard = next((event.text for event in events if isinstance(event, Ending)), "")
        vote = ballot.read(heard, answers)
        counts[kind]["right" if vote == meant else "wrong" if vote else "asked again"] += 1
        misses[f"{text} as {heard}"] += vote != meant

    cases = [("other talk", text, some_answers(), None) for text in _CHATTER[lang]]
    for place in range(4):
        letter, number, answers = LETTERS[place], ballot.numbers[place], some_answers()
        cases += [
            ("a letter", f"{letter}.", answers, Vote(place)),
            ("a number", f"{number}.", answers, Vote(place)),
            ("with a joker", f"{ballot.jokers[0]} {number}.", answers, Vote(place, True)),
            ("the whole answer", answers[place], answers, Vote(place)),
            ("its longest word", max(answers[place].split(), key=len), answers, Vote(place)),
        ]
    for kind, text, answers, meant in cases:
        for _, sound in renditions(text, lang, piper, speeds=(1.0,)):
            count(kind, sound, answers, meant, text)
    for clip in read_manifest(speech) if speech else ():
        if clip.text in ballot.numbers[:4] and clip.part is not Part.TRAIN:
            meant = Vote(ballot.numbers.index(clip.text))
            count("a number, recorded", files.read(clip.path), some_answers(), meant, clip.text)
    for kind, outcomes in counts.items():
        print(f"{kind}: {dict(outcomes)}")
    print("missed:", dict(+misses))


if __name__ == "__main__":
    typer.run(main)
