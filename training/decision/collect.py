"""Listens to all that no network was trained on, with the bell off, and keeps the evidence.

One run serves every set-up: the others are Parakeet's with some judges left out, or with a
published whisper-tiny standing in for Vosk, whose English and German models we cannot get.
"""

import pickle
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace

import typer

from training.pickles import pickles_in
from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import Samples, loud_span
from voicegame.bench import scenes, trials
from voicegame.listening.decision import Decision
from voicegame.listening.evidence import Evidence, Read, Stage
from voicegame.listening.recording import listen_to
from voicegame.listening.segment import SpeechSegment
from voicegame.listening.transcript import Word
from voicegame.listening.whisper import Whisper
from voicegame.listening.witness import Witness
from voicegame.locales import language
from voicegame.models.whisper_conversion import convert
from voicegame.rules.fouls import Verdict
from workshop import unseen
from workshop.clips import truth


@dataclass(frozen=True)
class Case:
    row: str
    fold: int
    name: str
    lang: str
    text: str
    foul: bool
    spoken: range
    """Where in the sound the answer is. Empty for a noise."""


@dataclass(frozen=True)
class Moment:
    evidence: Evidence
    span: range
    """Of the voice that it is about."""
    at: int
    plain: Read | None
    """What the stand-in read, at a pause."""


class StandIn:
    """Like Vosk, it names no rivals, and is quite sure of any word that it thinks likely."""

    def __init__(self, source: Path, lang: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            convert(source, Path(folder))
            self._whisper = Whisper(source, Path(folder), lang, adapted=False)
        self._witness = Witness(language.load(lang))

    def read(self, sound: Samples) -> Read:
        words = self._whisper.read(sound, ended=True)
        return self._witness.read(tuple(Word(w.text, min(1, 2 * w.confidence)) for w in words))


class OnlyWhenNeeded:
    """A reader that spends no time on a phrase that goes on."""

    def __init__(self, reader) -> None:
        self._reader = reader

    def begin(self, sound: Samples, sought):
        return SimpleNamespace(result=lambda: self._reader.begin(sound, sought).result())

    def wait(self, seconds: float) -> None:
        pass


def cases(speech: Path, made: Path) -> Iterator[tuple[Case, Samples, int]]:
    """Each with its sound, and where in it the question ends."""
    noises = {"household": unseen.household_sounds(speech), "coughs": unseen.vocal_sounds(speech)}
    for row, sounds in noises.items():
        for number, (clip, sound, lead) in enumerate(sounds):
            lang, fold = language.codes()[number // 2 % 2], unseen.fold_of(clip)
            yield Case(row, fold, clip.path.name, lang, "", False, range(0)), sound, lead
    for row in unseen.ROWS:
        for clip, scene in unseen.row(row, speech, made):
            said, foul = files.read(clip.path), truth(clip) is Verdict.WORD
            spoken = range(*(scenes.LEAD + edge for edge in loud_span(said)))
            case = Case(
                row, unseen.fold_of(clip), clip.path.name, clip.lang, clip.text, foul, spoken
            )
            yield case, trials.staged(clip, said, scene), scenes.LEAD


def main(speech: Path, made: Path, tiny: Path, out: Path, share: int = 0, of: int = 1) -> None:
    """TINY holds openai/whisper-tiny. With `--share 0 --of 2` it takes every other case.

    If OUT exists, it goes on where that ends.
    """

    @cache
    def judges(lang: str):
        ours = engines.parakeet(language.load(lang))
        ours.weights = {stage: {"speech": own["speech"]} for stage, own in ours.weights.items()}
        ours.reader = OnlyWhenNeeded(ours.reader)
        return ours, StandIn(tiny, lang)

    def moments_of(case: Case, sound: Samples, lead: int, stand_in_too: bool) -> list[Moment]:
        (ours, stand_in), moments, read = judges(case.lang), [], {}

        def note(segment: SpeechSegment, evidence: Evidence, _: Decision) -> None:
            span = range(segment.start, segment.last_voice)
            if stand_in_too and evidence.stage is Stage.PAUSE and span not in read:
                read[span] = stand_in.read(segment.sound)
            plain = read.get(span) if evidence.stage is Stage.PAUSE else None
            moments.append(Moment(evidence, span, segment.frames[-1].at, plain))

        listen_to(sound, ours, language.load(case.lang), lead, trace=note)
        return moments

    done = list(pickles_in(out)) if out.exists() else []
    own = enumerate(islice(cases(speech, made), share, None, of))
    with out.open("wb", buffering=0) as file:
        file.writelines(map(pickle.dumps, done))
        for number, (case, sound, lead) in islice(own, len(done), None):
            # The stand-in is slow, and has few weights to fit.
            moments = moments_of(case, sound, lead, number % 2 == 0 or not case.spoken)
            pickle.dump((vars(case), [vars(moment) for moment in moments]), file)


def collected(paths: list[Path]) -> Iterator[tuple[Case, list[Moment]]]:
    for case, moments in chain.from_iterable(map(pickles_in, paths)):
        yield Case(**case), [Moment(**moment) for moment in moments]


if __name__ == "__main__":
    typer.run(main)
