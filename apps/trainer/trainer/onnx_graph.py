"""A Llama-like decoder as an ONNX graph, for one sequence.

The graph is written out node by node. Tracing one with hundreds of inputs of unknown rank takes
minutes, and holds a second copy of the weights.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

OPSET = 23
IR_VERSION = 11
WEIGHT_FILE_BYTES = 1 << 30
# ONNX Runtime maps weights into memory, and ONNX asks for this alignment on Windows.
ALIGNMENT = 1 << 16


class Graph:
    """Collects nodes, and writes each matrix to a file of weights as soon as it is given."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.graph = onnx.GraphProto(name="decoder")
        self.weight_file = 0
        self.matrices: dict[torch.Tensor, str] = {}

    def input(self, name: str, shape: list[int | str], kind: int = TensorProto.FLOAT) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, shape: list[int | str], value: str) -> None:
        self.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def node(self, operator: str, *operands: str, **attributes: Any) -> str:
        name = f"{operator}.{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(operator, operands, [name], **attributes))
        return name

    def constant(self, value: torch.Tensor | int | list[int]) -> str:
        name = f"constant.{len(self.graph.initializer)}"
        array = _floats(value) if isinstance(value, torch.Tensor) else np.array(value, np.int64)
        self.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def matrix(self, name: str, weight: torch.Tensor) -> str:
        """Tied weights are stored once."""
        if weight in self.matrices:
            return self.matrices[weight]
        array = _floats(weight)
        path = self.folder / f"weights-{self.weight_file}.bin"
        with path.open("ab") as file:
            file.write(bytes(-file.tell() % ALIGNMENT))
            place = {
                "location": path.name,
                "offset": file.tell(),
                "length": array.nbytes,
            }
            file.write(array.data)
            self.weight_file += file.tell() >= WEIGHT_FILE_BYTES
        tensor = self.graph.initializer.add(name=name, dims=array.shape, data_type=TensorProto.FLOAT)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self.matrices[weight] = name
        return name

    def save(self) -> None:
        opsets = [helper.make_opsetid("", OPSET)]
        model = helper.make_model(self.graph, opset_imports=opsets, ir_version=IR_VERSION)
        (self.folder / "model.onnx").write_bytes(model.SerializeToString())


def _floats(tensor: torch.Tensor) -> np.ndarray[Any, np.dtype[np.float32]]:
    return tensor.detach().float().contiguous().numpy()


class Decoder:
    """Activations are [tokens, width]. Attention and rotation want a batch axis in front."""

    def __init__(self, model: Any, folder: Path) -> None:
        self.model = model
        self.graph = Graph(folder)
        self.names = {module: name for name, module in model.named_modules()}
        self.first_axis = self.graph.constant([0])

    def write(self) -> None:
        graph, body = self.graph, self.model.model
        tokens = graph.input("input_ids", ["tokens"], TensorProto.INT64)
        positions = graph.input("position_ids", ["tokens"], TensorProto.INT64)
        column = graph.node("Unsqueeze", positions, graph.constant([1]))
        rotation, mask = self.rotation(column), self.causal_mask(positions, column)

        hidden = graph.node("Gather", self.weight(body.embed_tokens), tokens)
        for layer in body.layers:
            normed = self.norm(layer.input_layernorm, hidden)
            hidden = graph.node("Add", hidden, self.attend(layer.self_attn, normed, rotation, mask))
            normed = self.norm(layer.post_attention_layernorm, hidden)
            hidden = graph.node("Add", hidden, self.feed_forward(layer.mlp, normed))

        last = self.norm(body.norm, graph.node("Gather", hidden, graph.constant([-1])))
        head = self.model.lm_head
        graph.output("logits", [1, head.out_features], self.linear(head, last))
        graph.save()

    def rotation(self, positions: str) -> list[str]:
        graph, rotary = self.graph, self.model.model.rotary_emb
        steps = graph.node("Cast", self.batched(positions), to=TensorProto.FLOAT)
        angles = graph.node("Mul", steps, graph.constant(rotary.inv_freq))
        scale = graph.constant(torch.tensor(rotary.attention_scaling))
        return [graph.node("Mul", graph.node(wave, angles), scale) for wave in ("Cos", "Sin")]

    def causal_mask(self, positions: str, column: str) -> str:
        graph, one = self.graph, self.graph.constant(1)
        length = graph.node("Add", graph.node("Gather", positions, graph.constant(-1)), one)
        return graph.node("LessOrEqual", graph.node("Range", graph.constant(0), length, one), column)

    def attend(self, attention: Any, hidden: str, rotation: list[str], mask: str) -> str:
        graph, config = self.graph, self.model.config

        def rotated(name: str, heads: int) -> str:
            states = self.adapted(getattr(attention, f"{name}_proj"), hidden)
            # Qwen3 normalises each head.
            if norm := getattr(attention, f"{name}_norm", None):
                states = self.norm(norm, graph.node("Reshape", states, graph.constant([0, heads, -1])))
                states = graph.node("Flatten", states)
            return graph.node("RotaryEmbedding", self.batched(states), *rotation, num_heads=heads)

        def with_past(name: str, states: str) -> str:
            suffix, width = (
                f"{attention.layer_idx}.{name}",
                attention.k_proj.out_features,
            )
            graph.output(f"new.{suffix}", [1, "tokens", width], states)
            return graph.node(
                "Concat",
                graph.input(f"past.{suffix}", [1, "past", width]),
                states,
                axis=1,
            )

        attended = graph.node(
            "Attention",
            rotated("q", config.num_attention_heads),
            with_past("key", rotated("k", config.num_key_value_heads)),
            with_past("value", self.batched(self.adapted(attention.v_proj, hidden))),
            mask,
            q_num_heads=config.num_attention_heads,
            kv_num_heads=config.num_key_value_heads,
            scale=attention.scaling,
        )
        return self.adapted(attention.o_proj, graph.node("Squeeze", attended, self.first_axis))

    def feed_forward(self, mlp: Any, hidden: str) -> str:
        graph, gate = self.graph, self.adapted(mlp.gate_proj, hidden)
        gate = graph.node("Mul", gate, graph.node("Sigmoid", gate))
        return self.adapted(mlp.down_proj, graph.node("Mul", gate, self.adapted(mlp.up_proj, hidden)))

    def adapted(self, linear: Any, hidden: str) -> str:
        """The matrices are plain inputs, because ONNX Runtime ignores what is fed to an initializer."""
        graph, name = self.graph, self.names[linear]
        down = graph.input(f"{name}.lora_A", [f"{name}.rank", linear.in_features])
        up = graph.input(f"{name}.lora_B", [linear.out_features, f"{name}.rank"])
        narrow = graph.node("Gemm", hidden, down, transB=1)
        return graph.node("Gemm", narrow, up, self.linear(linear, hidden), transB=1)

    def linear(self, linear: Any, hidden: str) -> str:
        bias = [] if linear.bias is None else [self.graph.constant(linear.bias)]
        return self.graph.node("Gemm", hidden, self.weight(linear), *bias, transB=1)

    def norm(self, norm: Any, hidden: str) -> str:
        scale = self.graph.constant(norm.weight)
        return self.graph.node("RMSNormalization", hidden, scale, epsilon=norm.variance_epsilon)

    def weight(self, module: Any) -> str:
        return self.graph.matrix(f"{self.names[module]}.weight", module.weight)

    def batched(self, value: str) -> str:
        return self.graph.node("Unsqueeze", value, self.first_axis)
