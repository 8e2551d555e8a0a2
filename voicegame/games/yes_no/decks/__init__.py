"""Decks of yes-no."""
