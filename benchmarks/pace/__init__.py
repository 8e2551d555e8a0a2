"""Whole games, timed as the players meet them."""
