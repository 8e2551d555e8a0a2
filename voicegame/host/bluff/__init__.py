"""Hosting the bluffing game."""
