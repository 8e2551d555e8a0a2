"""Cards, read from files: a file gives rows, and a game makes its cards of them."""
