"""The part that is held aloud: the host speaks, the room echoes, and a player answers.

What is recorded stays in memory.
"""

from collections.abc import Iterator

import numpy as np

from voicegame.audio import vitals
from voicegame.audio.room import Block, Room
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.doctor import answers, echoes, levels
from voicegame.doctor.answers import Outcome, Trial
from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.doctor.voices import Speak
from voicegame.listening import echo_delay
from voicegame.listening.events import Ending, Event
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.locales.language import Language
from voicegame.speaking import effects, sounds
from voicegame.storage.settings import Settings

EVERYTHING = "Noise, echo, delay, level and answers"

_SETTLING = ticks(0.3)
_QUIET = ticks(2)
_BREATH = ticks(0.3)
_ANSWER = Expectation(4, longest_s=4)
_SILENT = Finding(
    Grade.PROBLEM,
    "Microphone",
    "It is silent, without even a hiss.",
    f"Check its mute switch, its cable, and {levels.INPUT_LEVEL}. "
    "On a Mac, allow the terminal to use it. "
    "A speakerphone may be this silent until someone speaks: run this again, and answer.",
)


def script(language: Language) -> list[str]:
    """All that the host may say. Rendering it first keeps the machine free for listening."""
    trials = answers.trials(language)
    return [
        *(language.lines[name][0] for name in ("doctor_intro", "doctor_alone")),
        *(text for trial in trials for text in (_request(trial, language), f"{trial.text}.")),
    ]


class Rehearsal:
    def __init__(
        self,
        room: Room,
        recogniser: Recogniser | None,
        speak: Speak | None,
        language: Language,
        settings: Settings,
        report: Report,
    ) -> None:
        self._room = room
        self._recogniser = recogniser
        self._speak = speak
        self._language = language
        self._settings = settings
        self._report = report
        self._listener = Listener(recogniser, language, room.round_trip) if recogniser else None
        self._blocks: list[Block] = []
        self._now = 0
        self._delay: int | None = None
        self._heard_a_player = False

    def hold(self) -> None:
        report, room = self._report, self._room
        report.tell("Now the sound. Please keep quiet until you are asked to speak.")
        quiet = self._record(range(_SETTLING, _SETTLING + _QUIET)).heard
        if room.vitals.still and vitals.is_muted():
            advice = "Unmute it in the sound settings, or run: pactl set-source-mute"
            text = "The system has muted it."
            report.add(Finding(Grade.PROBLEM, "Microphone", text, f"{advice} @DEFAULT_SOURCE@ 0"))
            report.add(Finding(Grade.UNCHECKED, EVERYTHING, "That needs a microphone."))
            return
        floor, echo = levels.floor_db(quiet), self._introduce()
        # Findings wait until the end: a screen reader would read them into the microphone.
        findings = [*self._try_answers(floor)]
        if room.vitals.is_dead() and not self._heard_a_player:
            rest = Finding(Grade.UNCHECKED, "Noise, echo, delay and level", "There was no sound.")
            report.add(_SILENT, rest, *findings)
            return
        report.add(levels.noise(quiet))
        if echo:
            report.add(*echoes.check(echo, self._delay, room.round_trip, floor))
        else:
            text = "That needs a loudspeaker and a voice."
            report.add(Finding(Grade.UNCHECKED, "Echo and delay", text))
        report.add(*findings)
        if self._listener and not self._heard_a_player:
            advice = "Run this again and answer, from where the players will sit."
            report.add(Finding(Grade.UNCHECKED, "Level", "I heard nobody speak.", advice))

    def _introduce(self) -> Block | None:
        """The canceller learns the room from this, as it does from a game's welcome."""
        if not self._speak:
            return None
        span = self._say(self._language.lines["doctor_intro"][0])
        echo = self._record(range(span.start, span.stop + echoes.LONGEST_SOUGHT))
        self._delay = echoes.delay_of(echo)
        return echo

    def _try_answers(self, floor: float) -> Iterator[Finding]:
        if not self._listener:
            yield Finding(Grade.UNCHECKED, "Answers and level", "That needs a recogniser.")
            return
        waiting, speech = answers.trials(self._language), []
        while waiting and (outcome := self._ask(waiting[0])).has_speech:
            ending = outcome.ending
            assert ending.sound is not None
            speech.append(self._record(range(ending.at - len(ending.sound), ending.at)).heard)
            yield answers.check(waiting.pop(0), outcome, self._language)
        if speech:
            self._heard_a_player = True
            yield levels.level(np.concatenate(speech), floor)
        if waiting and self._speak:
            self._report.tell("I heard no answer, so I will say the words myself.")
            self._wait(self._say(self._language.lines["doctor_alone"][0]).stop)
            yield from map(self._answer_itself, waiting)
        elif waiting:
            yield Finding(Grade.UNCHECKED, "Answers", "I heard none, and cannot speak myself.")

    def _ask(self, trial: Trial) -> Outcome:
        assert self._listener
        mixer = self._room.mixer
        self._report.tell(f'Please say "{trial.text}"{" after the tone" if self._speak else ""}.')
        question = self._say(_request(trial, self._language))
        tone = effects.at_volume(sounds.your_turn(), self._settings.sound_volume)
        start, stop = question.start, mixer.play(tone, question.stop).stop
        # The request names the word. It must not be heard where it cannot be cancelled.
        if self._delay and self._delay > echo_delay.LONGEST:
            start = stop = stop + self._delay
        elif self._settings.screen_reader:
            start = stop
        self._listener.expect(range(start, stop), _ANSWER)
        while True:
            events = self._read()
            if events and isinstance(ending := events[-1], Ending):
                return Outcome(ending, max(0, mixer.now - ending.at) / RATE)

    def _answer_itself(self, trial: Trial) -> Finding:
        """The listener would cancel the host, so a recording of it is played to a fresh one."""
        assert self._speak and self._recogniser
        span, delay = self._say(f"{trial.text}."), self._delay
        late = delay or 0
        sound = self._record(range(span.start + late - _BREATH, span.stop + late + _BREATH)).heard
        way = "through the loudspeaker and the microphone"
        if delay is None:
            sound = np.pad(resample(self._speak(f"{trial.text}."), VOICE_RATE, RATE) / 2, _BREATH)
            way = "straight to the recogniser, without the microphone"
        hearing = listen_to(sound, self._recogniser, self._language)
        outcome = Outcome(hearing.ending, hearing.decided_s - hearing.ending.at / RATE)
        return answers.check(trial, outcome, self._language, way)

    def _say(self, text: str) -> range:
        mixer = self._room.mixer
        if not self._speak:
            return range(mixer.now, mixer.now)
        sound = effects.at_volume(self._speak(text), self._settings.voice_volume)
        return mixer.play(sound, mixer.now + 2 * _BREATH)

    def _record(self, span: range) -> Block:
        self._wait(span.stop)
        part = slice(max(0, span.start), span.stop)
        return Block(
            np.concatenate([block.heard for block in self._blocks])[part],
            np.concatenate([block.played for block in self._blocks])[part],
        )

    def _wait(self, until: int) -> None:
        while self._now < until:
            self._read()

    def _read(self) -> list[Event]:
        self._blocks.append(block := self._room.read())
        self._now += len(block.heard)
        return self._listener.feed(block) if self._listener else []


def _request(trial: Trial, language: Language) -> str:
    return language.lines["doctor_say"][0].format(words=trial.text)
