"""Trains our small network on Parakeet's encoder."""
