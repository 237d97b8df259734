"""Writes a base model's folder for ONNX Runtime, and says what PyTorch makes of a probe, to check it by."""

import json
from pathlib import Path
from typing import Any

import torch

from .base_model import Chat, end_ids, load_base_model, prompt_ids
from .onnx_graph import Decoder
from .protocol import BadInputError, Message, emit, serve

FAMILIES = ("llama", "qwen2", "qwen3")
# The others change their frequencies with the length of the text.
FIXED_ROTATIONS = ("default", "linear", "llama3", "yarn")


class Request(Message):
    base_model: str
    folder: Path
    probe: Chat


def obstacle_in(config: Any) -> str | None:
    if config.model_type not in FAMILIES:
        return f"its architecture is {config.model_type}, and not one of {', '.join(FAMILIES)}"
    if getattr(config, "quantization_config", None):
        return "its weights are quantised"
    if getattr(config, "sliding_window", None):
        return "its attention has a sliding window"
    if (rotation := config.rope_parameters["rope_type"]) not in FIXED_ROTATIONS:
        return f"its position embedding is {rotation}"
    return None if config.hidden_act == "silu" else f"its activation is {config.hidden_act}"


@torch.inference_mode()
def export(request: Request) -> None:
    model, tokenizer = load_base_model(request.base_model, {"dtype": torch.float32, "device_map": "cpu"})
    if obstacle := obstacle_in(model.config):
        raise BadInputError(f"{request.base_model} cannot be exported: {obstacle}.")
    Decoder(model, request.folder).write()

    # The tokenizer in use, since transformers may build another than the model's own file describes.
    tokenizer.backend_tokenizer.save(str(request.folder / "tokenizer.json"), pretty=False)
    chat = {
        "template": tokenizer.get_chat_template(),
        "specialTokens": tokenizer.special_tokens_map,
        "endTokens": sorted(end_ids(model, tokenizer)),
        "contextTokens": model.config.max_position_embeddings,
    }
    (request.folder / "chat.json").write_text(json.dumps(chat, indent=2))

    tokens = prompt_ids(tokenizer, request.probe)
    emit(
        "reference",
        tokens=tokens,
        logits=model(torch.tensor([tokens])).logits[0, -1].tolist(),
    )


if __name__ == "__main__":
    serve(Request, export)
