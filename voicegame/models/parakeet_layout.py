"""Parakeet's shape: what its conversion writes, and its reader relies on."""

import numpy as np

VERSION = 1
"""A new one has it converted again, with no download."""
ENCODER, JOINT = "encoder.onnx", "joint.onnx"
DECODER, TOKENIZER = "decoder.safetensors", "tokenizer.json"
BANDS, HOP, WINDOW = 128, 160, np.pad(np.hanning(400), 56).astype(np.float32)
ROW = 8 * HOP
"""Samples in a frame of the encoder's output."""
LAYERS, HEADS, WIDTH = 24, 8, 1024
FARTHEST = 125
"""Frames, or ten seconds. Attention takes any that are farther apart to be so far."""
TAPPED = (7, 11, 15, 19, 23)
"""The layers whose outputs our head reads."""
STEPS = 5
"""After each piece or blank, the decoder moves on by 0 to 4 frames."""
