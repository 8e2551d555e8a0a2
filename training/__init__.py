"""Trains our own models: see models/README.md."""
