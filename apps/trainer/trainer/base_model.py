"""Loads a base model, and puts chats into its tokens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypedDict, cast

import torch
from huggingface_hub import try_to_load_from_cache
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from .protocol import BadInputError

Precision = Literal["bf16", "fp16", "fp32"]
Chat = list[dict[str, str]]

# Runs none of the model's own code, and unpickles nothing.
SAFE_LOADING: dict[str, Any] = {"use_safetensors": True, "trust_remote_code": False, "attn_implementation": "sdpa"}


class Placement(TypedDict):
    dtype: torch.dtype
    device_map: str


def placement(precision: Precision = "bf16") -> Placement:
    """Half precision is for GPUs. One that lacks bf16 gets fp32, as fp16 overflows in models made for bf16."""
    if not torch.cuda.is_available():
        if int(os.environ.get("STUDENTSIM_GPUS", "0")) > 0:
            raise RuntimeError(f"This job has a GPU that PyTorch {torch.__version__} cannot use. Check its driver.")
        return {"dtype": torch.float32, "device_map": "cpu"}
    has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    dtypes = {"bf16": torch.bfloat16 if has_bf16 else torch.float32, "fp16": torch.float16, "fp32": torch.float32}
    return {"dtype": dtypes[precision], "device_map": f"cuda:{os.environ.get('LOCAL_RANK', '0')}"}


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise BadInputError(f"The base model {name} could not be loaded: {error}") from error


def load_base_model(name: str, where: Placement) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    with loading(name):
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForCausalLM.from_pretrained(name, **SAFE_LOADING, **where)
    if not tokenizer.chat_template:
        raise BadInputError(f"{name} has no chat template. Choose an instruction-tuned model.")
    return model, tokenizer


def revision_of(name: str) -> str | None:
    """The Hub's commit, which the cache names a model's folder after. A local folder has none."""
    config = None if os.path.isdir(name) else try_to_load_from_cache(name, "config.json")
    return os.path.basename(os.path.dirname(config)) if isinstance(config, str) else None


def prompt_ids(tokenizer: PreTrainedTokenizerBase, chat: Chat) -> list[int]:
    ids = tokenizer.apply_chat_template(chat, add_generation_prompt=True, enable_thinking=False, return_dict=False)
    return cast(list[int], ids)


def end_ids(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> set[int]:
    listed = model.generation_config.eos_token_id if model.generation_config else None
    return {tokenizer.eos_token_id, *(listed if isinstance(listed, list) else [listed])} - {None}
