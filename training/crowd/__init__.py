"""Trains the network that hears rings, laughter and two voices at once."""
