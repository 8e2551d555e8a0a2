"""Trains the adapter that turns Whisper into a streaming referee."""
