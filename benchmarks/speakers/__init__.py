"""Whole games through a phone's page and through Home Assistant."""
