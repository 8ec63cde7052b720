"""Int8 quantisation of an ONNX encoder with a scale for each token.

ONNX Runtime's own dynamic quantisation takes one scale from the whole batch, so a pair's
scores would depend on its neighbours.
"""

from collections.abc import Iterator

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

# Without VNNI, AVX2 adds two products in 16 bits; with weights of 7 bits that cannot overflow.
_WEIGHT_LIMIT = 63
_LEAST_TABLE_ROWS = 10_000
_CONSTANTS = {
    "int8/last_axis": np.array([-1]),
    "int8/step": np.array(1 / 127, np.float32),
    "int8/zero": np.array(128, np.uint8),
}


def quantize(model: onnx.ModelProto) -> None:
    """Rewrite the products with a weight matrix, and halve the word table, in place."""
    graph = model.graph
    rewriter = _Rewriter({t.name: numpy_helper.to_array(t) for t in graph.initializer})
    nodes = [new for node in graph.node for new in rewriter.rewrite(node)]
    used = {name for node in nodes for name in node.input}
    graph.ClearField("node")
    graph.ClearField("initializer")
    graph.node.extend(nodes)
    graph.initializer.extend(
        numpy_helper.from_array(array, name)
        for name, array in rewriter.arrays.items()
        if name in used
    )
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


class _Rewriter:
    def __init__(self, arrays: dict[str, NDArray[np.generic]]) -> None:
        self.arrays = arrays | _CONSTANTS
        self._quantized: set[str] = set()

    def rewrite(self, node: NodeProto) -> Iterator[NodeProto]:
        if node.op_type == "MatMul" and node.input[1] in self.arrays:
            yield from self._product(node.input[0], node.input[1], node.output[0])
        elif node.op_type == "Gather" and self._is_word_table(node.input[0]):
            table, half = node.input[0], f"{node.output[0]}/half"
            self.arrays[table] = self.arrays[table].astype(np.float16)
            yield helper.make_node("Gather", node.input, [half])
            yield helper.make_node("Cast", [half], node.output, to=TensorProto.FLOAT)
        else:
            yield node

    def _is_word_table(self, name: str) -> bool:
        return name in self.arrays and self.arrays[name].shape[:1] >= (_LEAST_TABLE_ROWS,)

    def _product(self, rows: str, weights: str, out: str) -> Iterator[NodeProto]:
        matrix = self.arrays[weights].astype(np.float32)
        scales = np.abs(matrix).max(axis=0) / _WEIGHT_LIMIT
        self.arrays[f"{weights}/int8"] = np.round(matrix / scales).astype(np.int8)
        self.arrays[f"{weights}/scales"] = scales
        if rows not in self._quantized:
            self._quantized.add(rows)
            yield from _quantize_rows(rows)
        yield helper.make_node(
            "MatMulIntegerToFloat",
            [f"{rows}/uint8", f"{weights}/int8", "int8/step", f"{weights}/scales", "int8/zero"],
            [f"{out}/unit"],
            domain="com.microsoft",
        )
        yield helper.make_node("Mul", [f"{out}/unit", f"{rows}/peak"], [out])


def _quantize_rows(rows: str) -> Iterator[NodeProto]:
    yield helper.make_node("Abs", [rows], [f"{rows}/size"])
    yield helper.make_node("ReduceMax", [f"{rows}/size", "int8/last_axis"], [f"{rows}/peak"])
    yield helper.make_node("Div", [rows, f"{rows}/peak"], [f"{rows}/unit"])
    yield helper.make_node(
        "QuantizeLinear", [f"{rows}/unit", "int8/step", "int8/zero"], [f"{rows}/uint8"]
    )
