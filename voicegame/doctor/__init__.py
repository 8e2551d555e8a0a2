"""Checks a machine as a game would use it, and says what to do about each finding."""
