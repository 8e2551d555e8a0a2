"""Trains the network that tells voices apart."""
