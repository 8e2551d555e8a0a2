"""Trains the network that hears speech and forbidden words."""
