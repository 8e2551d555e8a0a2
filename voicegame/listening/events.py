"""What a table reports. Times are samples on the microphone's clock."""

from dataclasses import dataclass, field

from voicegame.audio.samples import Samples


@dataclass(frozen=True)
class Listening:
    """The question's last sound has reached the microphone, and the clock runs."""

    at: int


@dataclass(frozen=True)
class RunningOut:
    at: int


@dataclass(frozen=True)
class Speaking:
    """The words of an answer so far."""

    at: int
    text: str
    paused: bool = field(default=False, compare=False)
    """They are the whole answer, unless it goes on."""


@dataclass(frozen=True)
class Questioned:
    """A player has put the question, or a part of it, and the answerer's clock runs."""

    at: int
    text: str


@dataclass(frozen=True)
class Tap:
    """What a button on a phone means, so that no words need to be understood."""

    intent: str
    player: str = ""
    name: str = ""


@dataclass(frozen=True)
class Called:
    """Something for the host. `at` is when it began, not when it was recognised."""

    at: int
    phrase: str
    speaker: str | None = field(default=None, compare=False)
    """The player whose voice or phone it was, if that can be told."""
    typed: bool = field(default=False, compare=False)
    """At the keyboard."""
    carried_on: bool = False
    """It is the very utterance that the bell was rung for."""
    late: bool = field(default=False, compare=False)
    """In a race, after the answer has begun."""
    sure: bool = True
    """Otherwise voices were not made out, and may have been a ring."""
    tap: Tap | None = None

    def as_utterance(self) -> "Utterance":
        return Utterance(
            self.at,
            self.phrase,
            speaker=self.speaker,
            typed=self.typed,
            carried_on=self.carried_on,
            tap=self.tap,
        )


@dataclass(frozen=True)
class Pressed:
    """A player's own key or button. Seats are counted clockwise, as they are taken now."""

    at: int
    seat: int


@dataclass(frozen=True)
class PhonesChanged:
    """A phone has come or gone, or has made a move."""

    at: int


@dataclass(frozen=True)
class Ending:
    """The last event of a turn."""

    at: int
    text: str = ""
    suspicion: float = field(default=0, kw_only=True)
    """The confidence that a forbidden word was said."""
    sound: Samples | None = field(default=None, kw_only=True, compare=False, repr=False)
    """What was judged, for an objection. It reaches the disk only by --keep-objections."""
    speaker: str | None = field(default=None, kw_only=True, compare=False)
    """The player whose voice it was, if that can be told."""
    afterthought: bool = field(default=False, kw_only=True)
    """It came as the question began, and belongs to the answer before."""


@dataclass(frozen=True)
class Spotted(Ending):
    """A forbidden word, without waiting for the answer's end."""


@dataclass(frozen=True)
class Utterance(Ending):
    """A whole answer."""

    understood: bool = True
    sure: bool = True
    """Understood well enough to punish a ring for it."""
    began: int = 0
    typed: bool = field(default=False, compare=False)
    carried_on: bool = False
    tap: Tap | None = None
    """All three as in `Called`."""
    on_a_phone: bool = False
    disputed: bool = False
    """Among other voices it was not made out, or its forbidden word could be another's."""

    @property
    def written(self) -> bool:
        return self.typed or self.on_a_phone


@dataclass(frozen=True)
class TimeUp(Ending):
    """Nothing began in time. `text` holds any "um" that was said, or in a menu any reply that
    was not understood."""

    amid_chat: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class OtherVoice(Ending):
    """The time is up, and only someone else has spoken. The question should come again."""


@dataclass(frozen=True)
class TooLoud(Ending):
    """The time is up, but no answer could have been heard."""


Event = Listening | RunningOut | Speaking | Questioned | Called | Pressed | PhonesChanged | Ending
