"""Chats as training batches, with the loss on each one's last answer alone."""

import json
from pathlib import Path
from typing import TypedDict

import torch
from transformers import PreTrainedTokenizerBase

from .base_model import prompt_ids
from .prefix_tree import PrefixTree
from .protocol import BadInputError, emit


class Example(TypedDict):
    prompt: list[int]
    answer: list[int]


def read_examples(file: Path, tokenizer: PreTrainedTokenizerBase, max_tokens: int) -> list[Example]:
    """Leaves out what is too long, since cutting it would lose either the problem or the answer."""
    examples: list[Example] = []
    with file.open("rb") as lines:
        for row in map(json.loads, lines):
            *chat, last = row["messages"]
            answer = tokenizer.encode(last["content"], add_special_tokens=False, split_special_tokens=True)
            examples.append({"prompt": prompt_ids(tokenizer, chat), "answer": [*answer, tokenizer.eos_token_id]})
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
