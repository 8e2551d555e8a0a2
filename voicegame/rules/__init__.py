"""What the games' rules share. Pure: no clock, no I/O and no sentences."""
