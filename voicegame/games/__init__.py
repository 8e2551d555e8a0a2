"""One package a game, the list of them, and what a game must bring."""
