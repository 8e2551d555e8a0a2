"""Trains our own models: see models/README.md."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise onnxruntime reports to Microsoft.
