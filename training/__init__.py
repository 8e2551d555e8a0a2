"""Trains our own models: see models/README.md."""

import workshop  # noqa: F401  It prepares the process.
