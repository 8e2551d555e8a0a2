"""What a page may send."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from voicegame.host.page import Message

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


class Leave(Message):
    type: Literal["leave"]


class Call(Message):
    type: Literal["call"]
    phrase: str


class Ring(Message):
    type: Literal["ring"]
    at: _Milliseconds


def reader_for(moves: Iterable[type[Message]]) -> TypeAdapter[Message]:
    """Of these messages, and of a game's own."""
    known: Any = reduce(or_, moves, Hello | Pong | Join | Leave | Call | Ring)
    return TypeAdapter(known)
