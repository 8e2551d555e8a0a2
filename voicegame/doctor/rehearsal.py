"""The part that is held aloud: the host speaks, the room echoes, and a player answers.

What is recorded stays in memory.
"""

from collections.abc import Callable, Iterator

import numpy as np

from voicegame.audio import health
from voicegame.audio.room import Block, Room
from voicegame.audio.samples import RATE, Samples, silence, ticks
from voicegame.doctor import answers, echoes, levels
from voicegame.doctor.answers import Outcome, Trial
from voicegame.doctor.findings import Finding, Grade
from voicegame.doctor.voices import Speak
from voicegame.listening.events import Ending, Event
from voicegame.listening.expectation import Expectation
from voicegame.listening.levels import powers_db
from voicegame.listening.listener import Listener
from voicegame.listening.parameters import ECHOES
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.speaking import effects, sounds
from voicegame.storage.settings import Settings

NO_MICROPHONE = Finding(
    Grade.UNCHECKED, "Noise, echo, delay and level", "That needs a working microphone."
)

_SETTLING = ticks(0.3)
_QUIET = ticks(2)
_BREATH = ticks(0.3)
_ANSWER = Expectation(4, longest_s=4)
_MUTED = Finding(
    Grade.PROBLEM,
    "Microphone",
    "The system has muted it.",
    "Unmute it in the sound settings, or run: pactl set-source-mute @DEFAULT_SOURCE@ 0",
)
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
        tell: Callable[[str], None],
    ) -> None:
        self._room = room
        self._recogniser = recogniser
        self._speak = speak
        self._language = language
        self._settings = settings
        self._tell = tell
        self._listener = Listener(recogniser, language, room.round_trip) if recogniser else None
        self._blocks: list[Block] = []
        self._now = 0
        self._delay: int | None = None
        self._quiet = silence(0)
        self._echo: Block | None = None
        self._speech: list[Samples] = []
        self._answers: list[Finding] = []
        self._muted = self._dead = False
        self.untried = answers.trials(language)

    def hold(self) -> None:
        self._tell("Now the sound. Please keep quiet until you are asked to speak.")
        self._quiet = self._record(range(_SETTLING, _SETTLING + _QUIET)).heard
        self._muted = self._room.health.still and health.is_muted()
        if self._muted:
            return
        if self._speak:  # The canceller learns the room from this, as from a game's welcome.
            span = self._say(self._language.lines["doctor_intro"][0])
            self._echo = self._record(range(span.start, span.stop + echoes.LONGEST_SOUGHT))
            self._delay = echoes.delay_of(self._echo)
        if self._listener:
            self._hear_a_player()
            if self.untried and self._speak:
                self._answer_itself()
        self._dead = self._room.health.is_dead() and not self._speech

    def findings(self) -> Iterator[Finding]:
        """Only afterwards: a screen reader would read them into the microphone."""
        if self._muted or self._dead:
            yield _MUTED if self._muted else _SILENT
            yield NO_MICROPHONE
            return
        floor = levels.floor_db(self._quiet)
        yield levels.noise(self._quiet).stating(noise_db=round(floor))
        if self._echo:
            yield from echoes.check(self._echo, self._delay, self._room.round_trip, floor)
        else:
            yield Finding(Grade.UNCHECKED, "Echo and delay", "That needs a loudspeaker and voice.")
        if self._speech:
            speech = np.concatenate(self._speech)
            yield levels.level(speech, floor).stating(voice_db=round(powers_db(speech).max()))
        elif self._listener:
            advice = "Run this again and answer, from where the players will sit."
            yield Finding(Grade.UNCHECKED, "Level", "I heard nobody speak.", advice)
        else:
            yield Finding(Grade.UNCHECKED, "Level", "That needs a recogniser.")
        yield from self._answers

    def _hear_a_player(self) -> None:
        while self.untried and (outcome := self._ask(self.untried[0])).has_speech:
            at, sound = outcome.ending.at, outcome.ending.sound
            assert sound is not None
            self._speech.append(self._record(range(at - len(sound), at)).heard)
            self._answers.append(answers.check(self.untried.pop(0), outcome, self._language))

    def _ask(self, trial: Trial) -> Outcome:
        assert self._listener
        mixer = self._room.mixer
        self._tell(f'Please say "{trial.text}"{" after the tone" if self._speak else ""}.')
        question = self._say(_request(trial, self._language))
        tone = effects.at_volume(sounds.your_turn(), self._settings.sound_volume)
        start, stop = question.start, mixer.play(tone, question.stop).stop
        # The request names the word. It must not be heard where it cannot be cancelled.
        if self._delay and self._delay > ECHOES.longest_delay:
            start = stop = stop + self._delay
        elif self._settings.screen_reader:
            start = stop
        self._listener.expect(range(start, stop), _ANSWER)
        while True:
            events = self._read()
            if events and isinstance(ending := events[-1], Ending):
                return Outcome(ending, max(0, mixer.now - ending.at) / RATE)

    def _answer_itself(self) -> None:
        """The listener would cancel the host, so a fresh one gets what the microphone heard."""
        assert self._recogniser
        self._tell("I heard no answer, so I will say the words myself.")
        self._wait(self._say(self._language.lines["doctor_alone"][0]).stop)
        for trial in list(self.untried):
            span, late = self._say(f"{trial.text}."), self._delay or 0
            echo = self._record(range(span.start + late - _BREATH, span.stop + late + _BREATH))
            if self._delay is not None:
                outcome = answers.outcome_of(echo.heard, self._recogniser, self._language)
                way = "through the loudspeaker and the microphone"
                self._answers.append(answers.check(trial, outcome, self._language, way))
                self.untried.remove(trial)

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
