"""What the host is listening for."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from voicegame.listening.parameters import CLOCK
from voicegame.rules.words import split


class TurnType(Enum):
    ANSWER = auto()
    """An answer, which a forbidden word ends at once."""
    RACE = auto()
    """An answer, and then the same wait for rings whatever it was."""
    VOTE = auto()
    """A few words that must make sense, and among which none is forbidden."""
    SECRET = auto()
    """Something typed, though a call may come first."""
    WHISPER = auto()
    """Any words, said softly while the others hum."""
    MENU = auto()
    """One of the calls."""
    ASIDE = auto()
    """Nothing, but a call may interrupt the host."""


@dataclass(frozen=True)
class Expectation:
    seconds: float
    """The time to begin in, from the moment when the host's last sound reaches the microphone."""
    type: TurnType = TurnType.ANSWER
    calls: tuple[str, ...] = ()
    """The key phrases, which a recogniser may choose among when it cannot read the words."""
    rings: tuple[str, ...] = ()
    """The calls that ring the bell, and so do not end a race."""
    understands: Callable[[str], str | None] | None = None
    """The call that other words come to, if they are meant for the host."""
    is_sure: Callable[[str], bool] = lambda _: True
    is_plain: Callable[[str], bool] = lambda _: True
    """Amid chat: whether a call is more than a guess, and whether it says in so many words what
    was asked for."""
    is_final: Callable[[str], bool] = lambda _: False
    """Whether it closes the table or quits. Where others talk, it must then be plain."""
    offered: tuple[str, ...] = ()
    """One of the calls for each choice. Amid chat, a recogniser chooses among these alone."""
    only_heard: Callable[[str], bool] = lambda _: False
    """Whether words are a call only when a recogniser has written them."""
    waits: Callable[[str], bool] = lambda _: False
    """Whether a typed line is left for the next question, which it may answer."""
    intents: tuple[str, ...] = ()
    """What may be tapped on a phone."""
    at_most_s: float = math.inf
    """At a keyboard no clock runs. But with phones beside it, the turn ends after this long."""
    carries_on: bool = False
    """The speech that the bell has just cut short may turn out to be a call."""
    pause_s: float = CLOCK.end_of_answer_s
    longest_s: float = CLOCK.longest_answer_s
    timed: bool = True
    """Whether the player is to see and hear the time run out."""
    typed: bool = False
    """The answerer types, so nothing that is said is the answer."""
    private: bool = False
    """The host's lines are for one player's ears: they are said softly, and never shown."""
    speaker: str | None = None
    """Who is asked. Their voice is learnt from the reply, and another's is not their answer."""
    asker: str | None = None
    """Who puts the question, in place of the host. Nothing is judged until they have."""
    bystanders: tuple[str, ...] = ()
    """The other players."""
    asked_again: bool = False
    """After another's voice, or two at once. It is asked again only once."""
    follows_an_answer: bool = False
    """With nothing said between, so that its speaker may still add to it."""
    makes_sense: Callable[[str], bool] | None = None
    guesses: tuple[str, ...] = ()
    """What an answer that makes no sense may have been."""

    def call_for(self, text: str) -> str | None:
        words = split(text)
        listed = (call for call in (*self.calls, *self.rings) if words and split(call) == words)
        return next(listed, None) or (self.understands(text) if self.understands else None)

    def call_for_typed(self, line: str) -> str | None:
        return None if self.only_heard(line) or self.waits(line) else self.call_for(line)

    @property
    def everyone(self) -> tuple[str, ...]:
        return (self.speaker, *self.bystanders) if self.speaker else self.bystanders

    @property
    def wants_answer(self) -> bool:
        return self.type in (TurnType.ANSWER, TurnType.RACE, TurnType.VOTE)
