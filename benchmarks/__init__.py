"""Measurements that take too long, or depend too much on the machine, to be tests."""

import os

from voicegame import footprint

footprint.keep_small()  # As the program does.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise onnxruntime reports to Microsoft.
os.environ["VOICEGAME_STRICT"] = "1"  # A crash of the host ends the run. The tests import this too.
