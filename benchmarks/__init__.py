"""Measurements that take too long, or depend too much on the machine, to be tests."""

from voicegame import footprint

footprint.keep_small()  # As the program does.
