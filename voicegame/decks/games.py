"""The games that a deck may be for."""

from enum import StrEnum


class Game(StrEnum):
    YES_NO = "yes-no"
    BLUFF = "bluff"
