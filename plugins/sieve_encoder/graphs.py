"""Put weights into a graph that has none, as int8 where that pays, and read them out again."""

from collections.abc import Callable, Iterator, Mapping
from math import prod
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

Floats = NDArray[np.float32]
PREFIX = "network."
"""Starts the name of each input that stands for a weight."""
SMALL = 18_000
"""Values in a matrix below which it stays exact."""
SPREAD = "/spread"
"""Ends the name of what a matrix's inputs are divided by, and its columns multiplied by."""
_SCALE, _RUNTIME = "/scale", "com.microsoft"


def fill(
    skeleton: Path, weight: Callable[[str], Floats], spreads: Mapping[str, Floats], path: Path
) -> None:
    """Write the graph with each weight's value, which is asked for by name."""
    model = onnx.load(skeleton, load_external_data=False)
    graph = model.graph
    shapes = {
        given.name: [size.dim_value for size in given.type.tensor_type.shape.dim]
        for given in graph.input
        if given.name.startswith(PREFIX)
    }
    nodes: list[NodeProto] = []
    made: set[str] = set()

    def store(name: str, values: NDArray[np.generic]) -> None:
        made.add(name)
        graph.initializer.append(numpy_helper.from_array(values, name))

    for node in graph.node:
        name = next((name for name in node.input if name in shapes), None)
        if name and node.op_type in ("Gemm", "Gather") and prod(shapes[name]) >= SMALL:
            values = weight(name.removeprefix(PREFIX))
            if (spread := spreads.get(name.removeprefix(PREFIX) + SPREAD)) is not None:
                values, given = values * spread, node.input[0]
                store(name + SPREAD, 1 / spread)
                node.input[0] = evened = given + SPREAD
                if evened not in made:  # Query, key and value share their input.
                    made.add(evened)
                    nodes.append(helper.make_node("Mul", [given, name + SPREAD], [evened]))
            product = node.op_type == "Gemm"
            # Seven-bit weights can't overflow on processors without VNNI.
            steps, scale = _quantised(values, 63 if product else 127)
            store(name, steps.T if product else steps)
            store(name + _SCALE, scale[:, 0] if product else scale)
            nodes += _product(node) if product else _look_up(node)
        elif node.op_type == "Gelu":
            nodes.append(helper.make_node("FastGelu", node.input, node.output, domain=_RUNTIME))
        else:
            nodes.append(node)
        for name in node.input:
            if name in shapes and name not in made:
                store(name, weight(name.removeprefix(PREFIX)))
    inputs = [given for given in graph.input if given.name not in shapes]
    for field, items in (graph.node, nodes), (graph.input, inputs):
        del field[:]
        field.extend(items)
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    onnx.save(model, path)


def _quantised(rows: Floats, top: int) -> tuple[NDArray[np.int8], Floats]:
    scale = np.abs(rows).max(1, keepdims=True).clip(1e-12) / np.float32(top)
    return np.rint(rows / scale).astype(np.int8), scale


def _product(node: NodeProto) -> list[NodeProto]:
    values, name, *bias = node.input
    inputs = [values, name, name + _SCALE, "", *bias]
    return [helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain=_RUNTIME)]


def _look_up(node: NodeProto) -> list[NodeProto]:
    (name, rows), (out,) = node.input, node.output
    return [
        helper.make_node("Gather", [name, rows], [f"{out}/steps"]),
        helper.make_node("Cast", [f"{out}/steps"], [f"{out}/float"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Gather", [name + _SCALE, rows], [out + _SCALE]),
        helper.make_node("Mul", [f"{out}/float", out + _SCALE], [out]),
    ]


def weights(path: Path) -> Iterator[tuple[str, Floats]]:
    """The weights that `fill` stored, by name."""
    graph = onnx.load(path, load_external_data=False).graph
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    for name, values in stored.items():
        if name.startswith(PREFIX) and not name.endswith((_SCALE, SPREAD)):
            if (scale := stored.get(name + _SCALE)) is not None:
                values = (values * scale).T if scale.ndim == 1 else values * scale
            yield name.removeprefix(PREFIX), values * stored.get(name + SPREAD, 1)
