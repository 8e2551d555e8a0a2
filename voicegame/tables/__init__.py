"""The ways to sit at the table."""
