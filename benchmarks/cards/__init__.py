"""Decks and what the games make of them."""
