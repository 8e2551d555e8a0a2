"""What a page may send."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from voicegame.host.page import Message
from voicegame.tables.phones import limits

_Milliseconds = Annotated[float, Field(allow_inf_nan=False, ge=0, le=1e15)]
"""On the page's own clock."""


class Hello(Message):
    type: Literal["hello"]
    code: str = ""
    token: str = ""
    screen: bool = False


class Pong(Message):
    type: Literal["pong"]
    ping: int
    at: _Milliseconds


class Join(Message):
    """Under the name of a seat that is free, it takes that seat."""

    type: Literal["join"]
    name: str
    child: bool = False
    types: bool = False
    blind: bool = False


class JoinAgain(Message):
    type: Literal["join_again"]


class Needs(Message):
    type: Literal["needs"]
    need: Literal["types", "blind"]
    on: bool


class Leave(Message):
    """Gives the name back. Its seat stays in the game."""

    type: Literal["leave"]


class Call(Message):
    """A choice of the open menu."""

    type: Literal["call"]
    phrase: str


class Wish(Message):
    type: Literal["wish"]
    intent: str
    player: str = ""
    name: str = ""


class Answer(Message):
    type: Literal["answer"]
    question: int
    text: Annotated[str, Field(max_length=limits.LONGEST_ANSWER)]


class Ring(Message):
    type: Literal["ring"]
    at: _Milliseconds


def reader_for(moves: Iterable[type[Message]]) -> TypeAdapter[Message]:
    """Of these messages, and of a game's own."""
    ours = Hello | Pong | Join | JoinAgain | Needs | Leave | Call | Wish | Answer | Ring
    known: Any = reduce(or_, moves, ours)
    return TypeAdapter(known)
