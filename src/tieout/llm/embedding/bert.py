"""Writes a BERT encoder's published weights as an ONNX graph with 8-bit weights.

Few multilingual models are published as ONNX, and the usual exporters need PyTorch.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]

_RUNTIME = "com.microsoft"
_LARGEST = 63
"""Seven bits: with eight, the sums overflow on processors that lack VNNI."""


class _Graph:
    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(array), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, domain: str = _RUNTIME, **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def dense(self, name: str, given: str) -> str:
        matrix = self._weights(f"{name}.weight").T
        scales = (np.abs(matrix).max(axis=0) / _LARGEST).clip(1e-12)
        arrays = np.rint(matrix / scales).astype(np.int8), scales, np.zeros(len(scales), np.int8)
        bias = self.constant(self._weights(f"{name}.bias"))
        return self.node("DynamicQuantizeMatMul", given, *map(self.constant, arrays), bias)

    def normalised(self, name: str, given: str, skipped: str = "") -> str:
        scale, bias = (self.constant(self._weights(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
        summed = self.node("Add", given, skipped, domain="") if skipped else given
        return self.node("LayerNormalization", summed, scale, bias, domain="", epsilon=self._epsilon)


def encoder(config: Mapping[str, Any], weights: Weights) -> bytes:
    """From `embedded`, the summed embeddings of each token, to the last layer's states. It takes no padding."""
    graph = _Graph(weights, config.get("layer_norm_eps", 1e-12))
    states = graph.normalised("embeddings", "embedded")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = [graph.dense(f"{layer}.attention.self.{part}", states) for part in ("query", "key", "value")]
        attended = graph.node("MultiHeadAttention", *parts, num_heads=config["num_attention_heads"])
        mixed = graph.dense(f"{layer}.attention.output.dense", attended)
        states = graph.normalised(f"{layer}.attention.output", mixed, states)
        widened = graph.node("Gelu", graph.dense(f"{layer}.intermediate.dense", states))
        states = graph.normalised(f"{layer}.output", graph.dense(f"{layer}.output.dense", widened), states)
    shape = ["texts", "tokens", config["hidden_size"]]
    given, made = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("embedded", states))
    whole = helper.make_graph(graph.nodes, "encoder", [given], [made], graph.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return bytes(helper.make_model(whole, opset_imports=versions, ir_version=8).SerializeToString())
