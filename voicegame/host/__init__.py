"""The evening as dialogue."""
