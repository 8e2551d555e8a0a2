"""Takes players out of what is stored."""
