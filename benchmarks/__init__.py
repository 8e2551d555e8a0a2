"""Measurements that take too long, or depend too much on the machine, to be tests."""

import os

from voicegame import footprint

footprint.keep_small()  # As the program does.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise onnxruntime reports to Microsoft.
