"""One package a game, and the list of them."""
