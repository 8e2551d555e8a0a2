"""Measurements that take too long, or depend too much on the machine, to be tests."""

import workshop  # noqa: F401  It prepares the process.
