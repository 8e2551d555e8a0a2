"""A trial answer: what was heard, the verdict, and how fast it came."""

from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.doctor import levels
from voicegame.doctor.findings import Finding, Grade
from voicegame.doctor.voices import Speak, as_heard
from voicegame.host.answers import answer_of
from voicegame.listening.events import Ending, Spotted, Utterance
from voicegame.listening.levels import powers_db
from voicegame.listening.parameters import CLOCK
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.listening.voice_detector import FRAME
from voicegame.locales.language import Language
from voicegame.rules.fouls import Answer, Verdict, judge
from voicegame.rules.words import split

_SLOW_S = 0.7
"""Of computing, beyond what the sound itself takes."""
_FADED_DB = 25
_ABOVE_THE_NOISE_DB = 10
_VERDICTS = {Verdict.CLEAN: "a clean answer", Verdict.WORD: "a foul"}


@dataclass(frozen=True)
class Trial:
    topic: str
    text: str
    verdict: Verdict


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    computing_s: float

    @property
    def has_speech(self) -> bool:
        return isinstance(self.ending, Spotted | Utterance)


def trials(language: Language) -> list[Trial]:
    vocabulary = language.vocabulary
    clean = [  # A family's own words may forbid the first.
        Trial("Hearing a clean answer", text.rstrip(".?"), Verdict.CLEAN)
        for text in language.demo["clean"]
        if judge(Answer(text), [], vocabulary).verdict is Verdict.CLEAN
    ]
    return [Trial("Hearing a foul", vocabulary.strict[0].capitalize(), Verdict.WORD), *clean[:1]]


def outcome_of(sound: Samples, recogniser: Recogniser, language: Language) -> Outcome:
    hearing = listen_to(sound, recogniser, language)
    return Outcome(hearing.ending, hearing.decided_s - hearing.ending.at / RATE)


def without_a_room(
    trial: Trial, speak: Speak, recogniser: Recogniser, language: Language
) -> Finding:
    outcome = outcome_of(as_heard(speak(f"{trial.text}.")), recogniser, language)
    return check(trial, outcome, language, "straight to the recogniser, without the microphone")


def check(trial: Trial, outcome: Outcome, language: Language, own_voice: str = "") -> Finding:
    """`own_voice` says how the host's voice reached the recogniser, if no player spoke."""
    finding = _graded(trial, outcome, language, own_voice).stating(by_a_player=not own_voice)
    if not outcome.has_speech:
        return finding
    name = f"{trial.verdict.name.lower()}_answer"
    timings = {"ruled_after": _after_the_last_word_s(outcome), "computing": outcome.computing_s}
    return finding.timed(**{f"{name}_{part}": seconds for part, seconds in timings.items()})


def _graded(trial: Trial, outcome: Outcome, language: Language, own_voice: str) -> Finding:
    answer = answer_of(outcome.ending)
    verdict = judge(answer, [], language.vocabulary).verdict
    text = f'I said "{trial.text}" {own_voice}. ' if own_voice else ""
    if outcome.has_speech and answer.understood:
        called = _VERDICTS.get(verdict, f"a foul ({verdict})")
        text += f'I heard "{answer.text.rstrip(".")}" and ruled it {called}, '
        text += f"{_after_the_last_word_s(outcome):.1f} seconds after it ended."
        if isinstance(outcome.ending, Utterance):
            text += f" Of those, {CLOCK.end_of_answer_s} are a wait for more words."
    else:
        text += "I could not make out the words."
    ruled_right = outcome.has_speech and answer.understood and verdict is trial.verdict
    if ruled_right and outcome.computing_s > _SLOW_S:
        advice = "Close other programs. On a slow machine, Vosk is lighter than Whisper."
        return Finding(Grade.WARNING, "Speed", f"{text} That is slow.", advice)
    if ruled_right and split(answer.text) == split(trial.text):
        return Finding(Grade.GOOD, trial.topic, text)
    if own_voice:
        advice = "A synthetic voice is hard to understand. Run this again, and answer yourself."
        return Finding(Grade.NOTE, trial.topic, text, advice)
    advice = (
        f'If you said "{trial.text}", run this again, closer to the microphone and after '
        "the tone. If it stays wrong, try another recogniser: --engine parakeet, whisper or vosk."
    )
    return Finding(Grade.NOTE if ruled_right else Grade.WARNING, trial.topic, text, advice)


def _after_the_last_word_s(outcome: Outcome) -> float:
    assert outcome.ending.sound is not None  # It ends at the moment of the ruling.
    powers = powers_db(outcome.ending.sound)
    noise = levels.floor_db(outcome.ending.sound) + _ABOVE_THE_NOISE_DB
    audible = min(powers.max(), max(powers.max() - _FADED_DB, noise))
    return int(np.argmax(powers[::-1] >= audible)) * FRAME / RATE + outcome.computing_s
