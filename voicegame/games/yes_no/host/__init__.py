"""The game as dialogue."""
