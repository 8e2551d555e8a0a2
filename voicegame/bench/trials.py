"""Streams clips through a listener, and notes what came of each."""

import time
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span
from voicegame.bench.corpus import Clip
from voicegame.bench.scenes import LEAD, Scene
from voicegame.host.answers import answer_of
from voicegame.listening.events import Spotted, Utterance
from voicegame.listening.recording import Hearing
from voicegame.locales import language
from voicegame.rules.fouls import Answer, Verdict, judge
from voicegame.rules.words import split

Listen = Callable[[Samples, str, int], Hearing]
"""Takes a sound, its language, and where in it the question ends."""


@dataclass(frozen=True)
class Trial:
    clip: Clip
    truth: Verdict
    verdict: Verdict
    heard: str
    suspicion: float
    """The recogniser's confidence in a forbidden word."""
    delay_s: float
    """From the end of the clip's speech to the ruling."""
    listened_s: float
    cpu_s: float

    @property
    def foul(self) -> bool:
        return self.truth is Verdict.WORD

    @property
    def one_word(self) -> bool:
        return len(split(self.clip.text)) == 1

    @property
    def rang(self) -> bool:
        """On a foul, only the right call counts. On a clean answer, any call is a false bell."""
        return self.verdict is Verdict.WORD if self.foul else self.verdict is not self.truth


def run(clips: Iterable[Clip], scene: Scene, listen: Listen) -> list[Trial]:
    return [_trial(clip, scene, listen) for clip in clips]


def staged(clip: Clip, speech: Samples, scene: Scene) -> Samples:
    """The same room and noise for the same clip, every time."""
    return scene.around(speech, np.random.default_rng(zlib.crc32(clip.path.name.encode())))


def _trial(clip: Clip, scene: Scene, listen: Listen) -> Trial:
    vocabulary = language.load(clip.lang).vocabulary
    speech = files.read(clip.path)
    sound = staged(clip, speech, scene)
    began = time.process_time()
    hearing = listen(sound, clip.lang, LEAD)
    cpu_s = time.process_time() - began
    ending, answer = hearing.ending, answer_of(hearing.ending)
    truth = clip.verdict or judge(Answer(clip.text), [], vocabulary).verdict
    verdict = judge(answer, [], vocabulary).verdict
    return Trial(
        clip,
        truth,
        verdict,
        answer.text,
        suspicion=ending.suspicion if isinstance(ending, Spotted | Utterance) else 0,
        delay_s=hearing.decided_s - loud_span(speech)[1] / RATE,
        listened_s=ending.at / RATE,
        cpu_s=cpu_s,
    )
