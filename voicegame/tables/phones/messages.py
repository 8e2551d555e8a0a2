"""What a page may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

_Milliseconds = Annotated[float, Field(allow_inf_nan=False, ge=0, le=1e15)]
"""On the page's own clock."""


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Hello(_Message):
    type: Literal["hello"]
    code: str = ""
    token: str = ""
    screen: bool = False


class Pong(_Message):
    type: Literal["pong"]
    ping: int
    at: _Milliseconds


class Join(_Message):
    """Under the name of a seat that is free, it takes that seat."""

    type: Literal["join"]
    name: str
    child: bool = False


class Leave(_Message):
    type: Literal["leave"]


class Call(_Message):
    type: Literal["call"]
    phrase: str


class Ring(_Message):
    type: Literal["ring"]
    at: _Milliseconds


class Bluff(_Message):
    type: Literal["bluff"]
    round: str
    text: str | None
    """None asks for a house lie."""


class Vote(_Message):
    type: Literal["vote"]
    round: str
    answer: Annotated[int, Field(ge=0, le=100)]
    joker: bool = False


Move = Join | Leave | Call | Ring | Bluff | Vote
Message = Hello | Pong | Move
ANY: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
