"""What the listener needs from a speech engine."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.listening.decision import SetUp, Weights, weights_for
from voicegame.listening.spotter import Spotting
from voicegame.listening.transcript import Transcript
from voicegame.problem import RecogniserFailed

Rereading = Future[tuple[Transcript, Spotting]]


class Reader(Protocol):
    """A strong recogniser, which hears each phrase again on a thread of its own."""

    def begin(self, sound: Samples, sought: Sequence[str]) -> Rereading:
        """Gives up the reading before. Each word has those of the `sought` among its rivals."""

    def wait(self, seconds: float) -> None:
        """Until it is done, or for so long at most."""


class Transcription(Protocol):
    """One utterance, while it is spoken."""

    def feed(self, sound: Samples, urgent: bool = False) -> Transcript | None:
        """A first reading of all the words so far, or None if there is no news. It is `urgent`
        when the spotter has just heard something, or the host may have to fall silent."""

    def settle(self, sound: Samples) -> Transcript:
        """The best reading of all so far, when this sound ends in a pause. More may follow."""


class Recogniser(Protocol):
    weights: Weights
    reader: Reader | None

    def transcribe(self) -> Transcription:
        """Begins an utterance, and abandons the one before."""

    def read_whole(self, sound: Samples) -> Transcript:
        """An utterance that has ended."""

    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> str | None:
        """The phrase that was said, if any was. One that was `asked` for is likelier. An engine
        that has log chances wants it to `lead` the other phrases by so much."""


@contextmanager
def as_a_fault() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The engines raise anything, down to a plain Exception.
        # Its text may quote what was said.
        raise RecogniserFailed(f"The recogniser failed ({type(error).__name__}).") from error


class Guarded:
    """A recogniser that raises only `RecogniserFailed`, so that its faults are told from ours."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.weights, self.reader = recogniser.weights, recogniser.reader

    @as_a_fault()
    def transcribe(self) -> Transcription:
        return _GuardedTranscription(self._recogniser.transcribe())

    @as_a_fault()
    def read_whole(self, sound: Samples) -> Transcript:
        return self._recogniser.read_whole(sound)

    @as_a_fault()
    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> str | None:
        return self._recogniser.choose(sound, phrases, asked, lead)


class _GuardedTranscription:
    def __init__(self, transcription: Transcription) -> None:
        self._transcription = transcription

    @as_a_fault()
    def feed(self, sound: Samples, urgent: bool = False) -> Transcript | None:
        return self._transcription.feed(sound, urgent)

    @as_a_fault()
    def settle(self, sound: Samples) -> Transcript:
        return self._transcription.settle(sound)


class NoRecogniser:
    """Makes nothing out, so that a benchmark shows what the spotter does alone."""

    def __init__(self) -> None:
        self.weights = weights_for(SetUp.NOBODY)
        self.reader: Reader | None = None

    def transcribe(self) -> "NoRecogniser":
        return self

    def feed(self, sound: Samples, urgent: bool = False) -> None:
        return None

    def settle(self, sound: Samples) -> Transcript:
        return ()

    def read_whole(self, sound: Samples) -> Transcript:
        return ()

    def choose(
        self, sound: Samples, phrases: Sequence[str], asked: bool = False, lead: float = 0
    ) -> None:
        return None
