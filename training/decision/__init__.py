"""Fits the weights by which listening decides."""
