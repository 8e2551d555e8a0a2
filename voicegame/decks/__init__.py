"""Cards, read from files."""
