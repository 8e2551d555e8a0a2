"""The states of a turn, and all the moves between them."""

from enum import Enum, auto


class State(Enum):
    FOLLOWING = auto()
    """A question has just begun, straight after an answer."""
    ADDING = auto()
    """The answerer adds something to that answer."""
    ASKING = auto()
    """The host speaks."""
    BUTTING_IN = auto()
    """What is said so early is kept, and is the answer if nothing follows it."""
    WAITING = auto()
    """An answer may begin. From the beep on, the clock runs."""
    ANSWERING = auto()
    RINGING = auto()
    """In a race, the bell may still be rung."""
    OVER = auto()


class Cue(Enum):
    UNDER_WAY = auto()
    """The question is past its first words."""
    NEARLY_ASKED = auto()
    VOICE = auto()
    NO_ANSWER = auto()
    """The voice has ended, and was a filler, a laugh, a ring or someone else's."""
    ANSWER = auto()
    """It is finished, or a foul has cut it short."""
    TYPED = auto()
    TIME_UP = auto()


MOVES = {
    State.FOLLOWING: {Cue.VOICE: State.ADDING, Cue.UNDER_WAY: State.ASKING},
    State.ADDING: {Cue.NO_ANSWER: State.ASKING, Cue.ANSWER: State.OVER, Cue.TYPED: State.OVER},
    State.ASKING: {
        Cue.VOICE: State.BUTTING_IN,
        Cue.NEARLY_ASKED: State.WAITING,
        Cue.TYPED: State.OVER,
    },
    State.BUTTING_IN: {
        Cue.NO_ANSWER: State.ASKING,
        Cue.ANSWER: State.ASKING,
        Cue.NEARLY_ASKED: State.ANSWERING,
    },
    State.WAITING: {Cue.VOICE: State.ANSWERING, Cue.TYPED: State.OVER, Cue.TIME_UP: State.OVER},
    State.ANSWERING: {Cue.NO_ANSWER: State.WAITING, Cue.ANSWER: State.OVER, Cue.TYPED: State.OVER},
    State.RINGING: {Cue.TIME_UP: State.OVER},
    State.OVER: {},
}


def after(state: State, cue: Cue, race: bool) -> State:
    """A cue that is not listed changes nothing. A race is over only after its rings."""
    new = MOVES[state].get(cue, state)
    return State.RINGING if race and new is State.OVER and state not in _PAST_THE_ANSWER else new


_PAST_THE_ANSWER = (State.RINGING, State.OVER)
