"""Spells layers in ONNX over a bundle's weights file, with 8-bit products or in floating point.

The graphs are written out, and not traced, so that both kinds share one file of weights.
"""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .weights import SCALE, WEIGHTS_FILE, weight_places

# The oldest onnxruntime that framespan runs on must read these.
OPSET, IR_VERSION = 17, 8
RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = {
    "DynamicQuantizeMatMul",
    "DynamicQuantizeLSTM",
    "FusedMatMul",
    "Gelu",
    "MatMulIntegerToFloat",
}
# A table of up to this many numbers is turned into floats on loading, and not at each look-up. A float graph
# does so with larger ones too, since WebGPU cannot look up 8-bit rows.
SMALL_TABLE, FLOAT_GRAPH_TABLE = 2**14, 2**21
STORED_TYPES = {"I8": TensorProto.INT8, "I32": TensorProto.INT32, "F32": TensorProto.FLOAT}

# The values that a graph gives, by the names of its outputs.
Outputs = dict[str, str]


class GraphBuilder:
    """Values are named by strings. Whatever depends on weights alone is worked out once, on loading."""

    def __init__(self, folder: Path, integer: bool, file: str = WEIGHTS_FILE) -> None:
        self.folder, self.integer, self.file = folder, integer, file
        self.places = weight_places(folder / file)
        self.nodes: list[onnx.NodeProto] = []
        self.numbers = itertools.count()
        self.inputs: list[onnx.ValueInfoProto] = []
        self.initializers: dict[str, TensorProto] = {}
        # Equal constants are one value, which makes a graph quicker to load.
        self.constants: dict[tuple[str, tuple[int, ...], bytes], str] = {}

    def floats(self, name: str, *shape: str | int) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def integers(self, name: str, *shape: str | int) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, TensorProto.INT32, shape))
        index = self.to_index(name)
        # By this name `src/runtime/webgpu.ts` keeps the cast on the CPU, where the arithmetic on indices is.
        self.nodes[-1].name = f"{name}.index"
        return index

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        node = next(self.numbers)
        outputs = [f"{kind}_{node}_{index}" for index in range(count)]
        domain = RUNTIME_DOMAIN if kind in RUNTIME_OPERATORS else None
        self.nodes.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs

    def loop(self, count: str, body: Callable[[str], list[str]]) -> list[str]:
        """Runs `body` on 0, 1 and so on below `count`. Gives a sequence for each of its outputs."""
        outer, self.nodes = self.nodes, []
        turn, goes_on = (f"{name}_{next(self.numbers)}" for name in ("turn", "goes_on"))
        values = body(turn)
        lists = [f"before_{value}" for value in values]
        longer = [self.op("SequenceInsert", *pair) for pair in zip(lists, values, strict=True)]
        still_goes_on = self.op("Identity", goes_on)

        def declared(condition: str, names: list[str]) -> list[onnx.ValueInfoProto]:
            own = [helper.make_tensor_sequence_value_info(name, TensorProto.FLOAT, None) for name in names]
            return [helper.make_tensor_value_info(condition, TensorProto.BOOL, []), *own]

        inputs = [helper.make_tensor_value_info(turn, TensorProto.INT64, []), *declared(goes_on, lists)]
        graph = helper.make_graph(self.nodes, turn, inputs, declared(still_goes_on, longer))
        self.nodes = outer
        empty = [self.op("SequenceEmpty") for _ in values]
        return self.ops("Loop", len(values), count, "", *empty, body=graph)

    def constant(self, value: Any, kind: type = numpy.int64) -> str:
        array: NDArray[Any] = numpy.array(value, dtype=kind)
        key = array.dtype.name, array.shape, array.tobytes()
        name = self.constants.setdefault(key, f"constant_{len(self.constants)}")
        self.initializers[name] = numpy_helper.from_array(array, name)
        return name

    def number(self, value: float) -> str:
        return self.constant(value, numpy.float32)

    def stored(self, name: str) -> str:
        kind, shape, offset, length = self.places[name]
        # An input or an output may have the tensor's own name.
        alias = f"stored.{name}"
        tensor = TensorProto(
            name=alias, data_type=STORED_TYPES[kind], dims=shape, data_location=TensorProto.EXTERNAL
        )
        for key, value in (("location", self.file), ("offset", offset), ("length", length)):
            tensor.external_data.add(key=key, value=str(value))
        self.initializers[alias] = tensor
        return alias

    def to_float(self, value: str) -> str:
        return self.op("Cast", value, to=TensorProto.FLOAT)

    def to_index(self, value: str) -> str:
        return self.op("Cast", value, to=TensorProto.INT64)

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def unsqueeze(self, value: str, *axes: int) -> str:
        return self.op("Unsqueeze", value, self.constant(axes))

    def sum(self, first: str, *others: str) -> str:
        return self.sum(self.op("Add", first, others[0]), *others[1:]) if others else first

    def positions(self, value: str, axis: int) -> str:
        """0, 1, 2 and so on, as many as `value` has along an axis."""
        size = self.op("Gather", self.op("Shape", value), self.constant(axis))
        return self.op("Range", self.constant(0), size, self.constant(1))

    def at(self, table: str, *indices: str) -> str:
        """`table[first, second]`, for vectors of indices."""
        return self.op(
            "GatherND", table, self.op("Concat", *(self.unsqueeze(index, 1) for index in indices), axis=1)
        )

    def rows(self, table: str, indices: str) -> str:
        """As `network.rows`."""
        return self.op("GatherND", table, self.unsqueeze(indices, 2), batch_dims=1)

    def embedding(self, name: str, indices: str) -> str:
        weight, scale = self.stored(f"{name}.weight"), self.stored(f"{name}.weight{SCALE}")
        if self.places[f"{name}.weight"][3] <= (SMALL_TABLE if self.integer else FLOAT_GRAPH_TABLE):
            return self.op("Gather", self.op("Mul", self.to_float(weight), self.unsqueeze(scale, 1)), indices)
        whole, scale = self.op("Gather", weight, indices), self.op("Gather", scale, indices)
        return self.op("Mul", self.to_float(whole), self.unsqueeze(scale, -1))

    def linear(self, name: str, value: str, exact: bool = False) -> str:
        """`exact` keeps a small product in floating point, where rounding its inputs would gain no time."""
        weight, scale, bias = self.layer(name)
        if self.integer and not exact:
            return self.op("DynamicQuantizeMatMul", value, weight, scale, "", bias)
        return self.op("Add", self.op("MatMul", value, self.float_weight(name)), bias)

    def float_weight(self, name: str) -> str:
        """A linear layer's matrix: [inputs, outputs]."""
        weight, scale, _ = self.layer(name)
        return self.op("Mul", self.to_float(weight), scale)

    def layer(self, name: str) -> list[str]:
        """A linear layer as it is stored: its 8-bit matrix, the scale of each output, and its bias."""
        return [self.stored(f"{name}.{part}") for part in ("weight", f"weight{SCALE}", "bias")]

    def norm(self, name: str, value: str, epsilon: float) -> str:
        weight, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        return self.op("LayerNormalization", value, weight, bias, epsilon=epsilon)

    def bilstm(self, name: str, value: str, lengths: str) -> str:
        """Takes and gives [tokens, batch, width]."""
        states = self.lstm([f"{name}.ahead", f"{name}.back"], "bidirectional", value, lengths)[0]
        return self.reshape(self.op("Transpose", states, perm=[0, 2, 1, 3]), 0, 0, -1)

    def lstm(self, names: list[str], direction: str, value: str, lengths: str) -> list[str]:
        """Takes [tokens, batch, width]. Gives all states [tokens, ways, batch, width], and the last ones."""
        width = self.places[f"{names[0]}.weight_hh_l0"][1][0]
        # PyTorch's gates are input, forget, cell, output. ONNX has input, output, forget, cell.
        order = self.constant([gate * width + unit for gate in (0, 3, 1, 2) for unit in range(width)])

        def joined(part: str) -> str:
            ways = [self.unsqueeze(self.stored(f"{name}.{part}"), 0) for name in names]
            return self.op("Gather", self.op("Concat", *ways, axis=0), order, axis=-1)

        matrices = [joined("weight_ih_l0"), joined("weight_hh_l0")]
        scales = [joined(f"weight_ih_l0{SCALE}"), joined(f"weight_hh_l0{SCALE}")]
        bias = self.op("Concat", joined("bias_ih_l0"), joined("bias_hh_l0"), axis=1)
        shared = [bias, self.op("Cast", lengths, to=TensorProto.INT32)]
        if self.integer:
            zeros = self.constant(numpy.zeros((len(names), 4 * width)), numpy.int8)
            kind, inputs = (
                "DynamicQuantizeLSTM",
                [*matrices, *shared, "", "", "", scales[0], zeros, scales[1], zeros],
            )
        else:
            scaled = [
                self.op("Mul", self.to_float(m), self.unsqueeze(s, 1))
                for m, s in zip(matrices, scales, strict=True)
            ]
            kind, inputs = (
                "LSTM",
                [*(self.op("Transpose", matrix, perm=[0, 2, 1]) for matrix in scaled), *shared],
            )
        return self.ops(kind, 2, value, *inputs, direction=direction, hidden_size=width)

    def save(self, name: str, outputs: dict[str, str]) -> None:
        renames = [helper.make_node("Identity", [value], [key]) for key, value in outputs.items()]
        results = [helper.make_tensor_value_info(key, TensorProto.FLOAT, None) for key in outputs]
        graph = helper.make_graph(
            [*self.nodes, *renames], name, self.inputs, results, list(self.initializers.values())
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        model = helper.make_model(
            graph, opset_imports=opsets, ir_version=IR_VERSION, producer_name="framespan"
        )
        (self.folder / f"{name}.{'int8' if self.integer else 'float'}.onnx").write_bytes(
            model.SerializeToString()
        )
