"""The game as an appliance: always on, and waiting to be asked."""
