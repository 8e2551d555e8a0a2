"""Turns NVIDIA's Parakeet into graphs for onnxruntime, in eight bits, one tensor at a time."""

import shutil
import sys
from pathlib import Path
from typing import IO, Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import save_file

from voicegame.models.parakeet_layout import (
    DECODER,
    ENCODER,
    FARTHEST,
    HEADS,
    JOINT,
    LAYERS,
    TAPPED,
    TOKENIZER,
    WIDTH,
)

_WEIGHTS = "graphs.weights"
_PAGE = 1 << 16
"""onnxruntime maps each weight that begins at a multiple of this, where it would copy another."""
_BLOCK = 128
"""So many weights share a scale. One for a whole row makes twice the error."""
_IN_WHOLE_NUMBERS = 4

Array = NDArray[Any]
_declared = helper.make_tensor_value_info


def convert(source: Path, target: Path) -> None:
    with (target / _WEIGHTS).open("wb") as weights:
        onnx.save(_Graph(source, weights).encoder(), target / ENCODER)
        onnx.save(_Graph(source, weights).joint(), target / JOINT)
    with safe_open(source / "model.safetensors", "numpy") as file:
        names = [name for name in file.keys() if name.startswith("decoder.")]  # noqa: SIM118
        save_file({name: file.get_tensor(name) for name in names}, target / DECODER)
    shutil.copyfile(source / TOKENIZER, target / TOKENIZER)


class _Graph:
    """Each private method adds nodes, and gives the name of their result."""

    def __init__(self, source: Path, weights: IO[bytes]) -> None:
        self._source, self._file = source / "model.safetensors", weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def encoder(self) -> onnx.ModelProto:
        """A FastConformer for one clip."""
        x, taps = self._subsampled("mel"), []
        for number in range(LAYERS):
            x = self._block(x, f"encoder.layers.{number}")
            taps += [x] if number in TAPPED else []
        inputs = [
            _declared("mel", TensorProto.FLOAT, [1, 1, "hops", "bands"]),
            _declared("distances", TensorProto.INT64, ["span"]),
            _declared("pairs", TensorProto.INT64, [HEADS, "frames", "frames"]),
        ]
        encoded = self._linear(x, "encoder_projector", biased=True)
        return self._model(inputs, encoded=encoded, tapped=self._op("Concat", *taps, axis=1))

    def joint(self) -> onnx.ModelProto:
        """From the encoder's and the prediction's sum to the logits of pieces, blank and steps."""
        logits = self._linear(self._op("Relu", "both"), "joint.head", biased=True)
        return self._model(
            [_declared("both", TensorProto.FLOAT, ["frames", "width"])], logits=logits
        )

    def _model(self, inputs: list[onnx.ValueInfoProto], **results: str) -> onnx.ModelProto:
        self._nodes += [helper.make_node("Identity", [x], [name]) for name, x in results.items()]
        outputs = [_declared(name, TensorProto.FLOAT, None) for name in results]
        graph = helper.make_graph(self._nodes, "parakeet", inputs, outputs, self._constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=8)

    def _subsampled(self, x: str) -> str:
        for number in (0, 2, 3, 5, 6):
            name = f"encoder.subsampling.layers.{number}"
            weight, bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")
            halving = {"strides": [2, 2], "pads": [1] * 4} if weight.shape[-1] > 1 else {}
            depthwise = number in (2, 5)
            x = self._op("Conv", x, weight, bias, group=len(weight) if depthwise else 1, **halving)
            x = x if depthwise else self._op("Relu", x)
        x = self._op("Flatten", self._op("Transpose", x, perm=[0, 2, 1, 3]), axis=2)
        return self._linear(x, "encoder.subsampling.linear", biased=True)

    def _block(self, x: str, name: str) -> str:
        for norm, part, module in (
            ("feed_forward1", "feed_forward1", self._feed_forward),
            ("self_att", "self_attn", self._attention),
            ("conv", "conv", self._convolution),
            ("feed_forward2", "feed_forward2", self._feed_forward),
        ):
            x = self._op("Add", x, module(self._norm(x, f"{name}.norm_{norm}"), f"{name}.{part}"))
        return self._norm(x, f"{name}.norm_out")

    def _feed_forward(self, x: str, name: str) -> str:
        hidden = self._swish(self._linear(x, f"{name}.linear1"))
        return self._linear(hidden, f"{name}.linear2", times=0.5)

    def _attention(self, x: str, name: str) -> str:
        def by_head(letter: str, order: list[int], times: float = 1) -> str:
            flat = self._linear(x, f"{name}.{letter}_proj", times=times)
            cut = self._op("Reshape", flat, np.array([0, HEADS, -1], np.int64))
            return self._op("Transpose", cut, perm=order)

        scale = (WIDTH // HEADS) ** -0.5
        query = by_head("q", [1, 0, 2], scale)
        u, v = (scale * self._read(f"{name}.bias_{letter}")[:, None] for letter in "uv")
        by_content = self._op("MatMul", self._op("Add", query, u), by_head("k", [1, 2, 0]))
        # What each distance means does not depend on the sound, so it is worked out here.
        table = _positions() @ self._read(f"{name}.relative_k_proj.weight").T
        rows = self._op("Gather", table.reshape(len(table), HEADS, -1), "distances")
        rows = self._op("Transpose", rows, perm=[1, 2, 0])
        by_distance = self._op("MatMul", self._op("Add", query, v), rows)
        scores = self._op(
            "Add", by_content, self._op("GatherElements", by_distance, "pairs", axis=2)
        )
        mixed = self._op("MatMul", self._op("Softmax", scores), by_head("v", [1, 0, 2]))
        flat = self._op("Flatten", self._op("Transpose", mixed, perm=[1, 0, 2]))
        return self._linear(flat, f"{name}.o_proj")

    def _convolution(self, x: str, name: str) -> str:
        def rows(x: str, first: int, last: int, axis: int = 0) -> str:
            return self._op("Slice", x, *(np.array([n], np.int64) for n in (first, last, axis)))

        both = self._linear(x, f"{name}.pointwise_conv1")
        gate = self._op("Sigmoid", rows(both, WIDTH, 2 * WIDTH, 1))
        x = self._op("Mul", rows(both, 0, WIDTH, 1), gate)
        gain, bias, mean, variance = (
            self._read(f"{name}.norm.{part}")
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        gain = gain / np.sqrt(variance + 1e-5)
        taps = (self._read(f"{name}.depthwise_conv.weight")[:, 0] * gain[:, None]).T
        # A sum of shifted copies is quicker than onnxruntime's convolution over few frames.
        count = len(taps)
        x = self._op("Pad", x, np.array([count // 2, 0, count // 2 + 1, 0], np.int64))
        shifted = [self._op("Mul", rows(x, n, n - count), tap) for n, tap in enumerate(taps)]
        x = self._swish(self._op("Sum", *shifted, bias - mean * gain))
        return self._linear(x, f"{name}.pointwise_conv2")

    def _swish(self, x: str) -> str:
        return self._op("Mul", x, self._op("Sigmoid", x))

    def _norm(self, x: str, name: str) -> str:
        gain, bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")
        return self._op("LayerNormalization", x, gain, bias)

    def _linear(self, x: str, name: str, biased: bool = False, times: float = 1) -> str:
        weight = self._read(f"{name}.weight")
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        step = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / 127
        steps = (np.rint(blocks / step[..., None]) + 128).astype(np.uint8)
        shape = {"N": len(blocks), "K": blocks[0].size, "bits": 8, "block_size": _BLOCK}
        shape["accuracy_level"] = _IN_WHOLE_NUMBERS
        x = self._op("MatMulNBits", x, steps, times * step, domain="com.microsoft", **shape)
        return self._op("Add", x, self._read(f"{name}.bias")) if biased else x

    def _op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def _constant(self, array: Array) -> str:
        tensor = numpy_helper.from_array(array, f"constant{len(self._constants)}")
        if array.nbytes >= _PAGE:
            offset = self._file.seek(-self._file.tell() % _PAGE, 1)
            length = self._file.write(tensor.raw_data)
            onnx.external_data_helper.set_external_data(tensor, _WEIGHTS, offset, length)
            tensor.ClearField("raw_data")
            tensor = TensorProto.FromString(tensor.SerializeToString())  # Or the bytes stay.
        self._constants.append(tensor)
        return tensor.name

    def _read(self, name: str) -> Array:
        """A file that stayed open would keep all that was read of it in memory."""
        with safe_open(self._source, "numpy") as file:
            return np.asarray(file.get_tensor(name))


def _positions() -> Array:
    """A row of sines and cosines for each distance from -FARTHEST to FARTHEST."""
    angles = np.arange(-FARTHEST, FARTHEST + 1)[:, None] / 1e4 ** (np.arange(0, WIDTH, 2) / WIDTH)
    return np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, WIDTH).astype(np.float32)


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
