"""Pure: no clock, no I/O and no sentences."""
