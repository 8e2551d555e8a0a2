"""A player who does anything at any time. Whoever adds a way to play adds it to `moves`."""
