"""The bluffing game."""
