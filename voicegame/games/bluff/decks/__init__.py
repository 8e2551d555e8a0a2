"""Decks of bluff."""
