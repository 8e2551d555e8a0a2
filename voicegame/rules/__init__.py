"""The game and its fouls: pure, with no clock, no I/O and no sentences."""
