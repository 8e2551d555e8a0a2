"""Hosting yes-no."""
