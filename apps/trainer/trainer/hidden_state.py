"""What a model makes of the last turn of a chat: the mean of its last hidden layer over that turn's tokens."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase
from transformers.modeling_outputs import BaseModelOutput

from .base_model import prompt_ids
from .decode import Reply


@contextmanager
def prompt_states(model: PreTrainedModel) -> Iterator[list[torch.Tensor]]:
    """Keeps the last layer of the first pass, which reads the prompts. `output_hidden_states` keeps every layer."""
    kept: list[torch.Tensor] = []

    def keep(_module: torch.nn.Module, _inputs: object, output: BaseModelOutput) -> None:
        if not kept and output.last_hidden_state is not None:
            kept.append(output.last_hidden_state[0])

    with model.get_decoder().register_forward_hook(keep):
        yield kept


def shared_length(one: list[int], other: list[int]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def last_turn_state(row: torch.Tensor, reply: Reply, tokenizer: PreTrainedTokenizerBase) -> list[float]:
    """The turn's tokens are those that go when its text does, whatever the chat template puts around it."""
    *earlier, last = reply.question.messages
    prompt = prompt_ids(tokenizer, reply.question.messages)
    frame = prompt_ids(tokenizer, [*earlier, last | {"content": ""}])
    start = shared_length(prompt, frame)
    end = len(prompt) - shared_length(prompt[start:][::-1], frame[start:][::-1])
    return row[reply.path[start:end]].float().mean(0).tolist()
