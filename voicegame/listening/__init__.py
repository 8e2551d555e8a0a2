"""Samples in, timed events out."""
