"""Measures the referee on recordings whose words are known."""
