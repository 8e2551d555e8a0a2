"""The bluffing game."""

NAME = "bluff"
