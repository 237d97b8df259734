"""Chats as training batches, with the loss on each one's last answer alone."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

import torch
from transformers import PreTrainedTokenizerBase

from .base_model import Chat
from .prefix_tree import PrefixTree
from .protocol import BadInputError, emit


class Prompt(TypedDict):
    """A line of a file. Only a tutor's has an id, and an image's path or None."""

    messages: Chat
    id: str
    image: str | None


class Example(TypedDict):
    source: Prompt
    prompt: list[int]
    answer: list[int]


def read_prompts(file: Path) -> list[Prompt]:
    with file.open("rb") as lines:
        return list(map(json.loads, lines))


def read_examples(
    file: Path, tokenizer: PreTrainedTokenizerBase, encode: Callable[[Prompt], list[int]], max_tokens: int
) -> list[Example]:
    """Leaves out what is too long, since cutting it would lose either the problem or the answer."""
    examples: list[Example] = []
    for row in read_prompts(file):
        last = row["messages"].pop()
        answer = tokenizer.encode(last["content"], add_special_tokens=False, split_special_tokens=True)
        examples.append({"source": row, "prompt": encode(row), "answer": [*answer, tokenizer.eos_token_id]})
    fitting = [example for example in examples if len(example["prompt"]) + len(example["answer"]) <= max_tokens]
    if not fitting:
        raise BadInputError(f"None of the {len(examples)} records fits in the recipe's {max_tokens} tokens.")
    if len(fitting) < len(examples):
        emit("log", message=f"Left out {len(examples) - len(fitting)} records of more than {max_tokens} tokens.")
    return fitting


def collate(examples: list[Example]) -> dict[str, torch.Tensor]:
    tree = PrefixTree()
    places: list[int] = []
    for example in examples:
        places += tree.add(example["prompt"] + example["answer"][:-1])[-len(example["answer"]) :]
    labels = torch.tensor([[token for example in examples for token in example["answer"]]])
    # Logits are made at those places only, and `shift_labels` says that the labels line up with them as they are.
    return tree.inputs() | {"logits_to_keep": torch.tensor(places), "labels": labels, "shift_labels": labels}
