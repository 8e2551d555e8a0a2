"""What the tests, the benchmarks and the training share: pretend players, voices and rooms."""

import os

from voicegame import footprint

footprint.keep_small()  # As the program does.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise onnxruntime reports to Microsoft.
os.environ["VOICEGAME_STRICT"] = "1"  # A crash of the host ends the run.
