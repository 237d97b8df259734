"""Greedy answers to a batch of questions."""

from dataclasses import dataclass, field

import torch
from transformers import DynamicCache, PreTrainedModel, PreTrainedTokenizerBase

from .base_model import Chat, end_ids
from .prefix_tree import PrefixTree
from .protocol import Message


class Question(Message):
    messages: Chat
    max_tokens: int
    repetition_penalty: float
    choices: list[str] | None = None


@dataclass
class Reply:
    question: Question
    path: list[int]
    tokens: list[int] = field(default_factory=list)
    text: str | None = None


def likeliest_choice(logits: torch.Tensor, choices: list[str], tokenizer: PreTrainedTokenizerBase) -> str:
    """Logits rank as their log-probabilities do. A tie goes to the first choice."""

    def worth(choice: str) -> float:
        spellings = [tokenizer.encode(text, add_special_tokens=False) for text in (choice, f" {choice}")]
        return max((float(logits[ids[0]]) for ids in spellings if len(ids) == 1), default=-torch.inf)

    return max(choices, key=worth)


def penalize(logits: torch.Tensor, seen: list[int], penalty: float) -> None:
    scores = logits[seen]
    logits[seen] = torch.where(scores < 0, scores * penalty, scores / penalty)


@torch.inference_mode()
def decode(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, tree: PrefixTree, replies: list[Reply]) -> None:
    """Gives each reply its text. `tree` holds their prompts."""
    ends = end_ids(model, tokenizer)
    cache = DynamicCache(config=model.config)
    cached = 0
    while replies := [reply for reply in replies if reply.text is None]:
        inputs = tree.inputs(cached) | {"logits_to_keep": torch.tensor([reply.path[-1] - cached for reply in replies])}
        cached = len(tree.tokens)
        output = model(**{name: value.to(model.device) for name, value in inputs.items()}, past_key_values=cache)
        for reply, logits in zip(replies, output.logits[0].float(), strict=True):
            question = reply.question
            if question.choices:
                reply.text = likeliest_choice(logits, question.choices, tokenizer)
                continue
            if question.repetition_penalty != 1:
                penalize(logits, [tree.tokens[place] for place in reply.path], question.repetition_penalty)
            token = int(logits.argmax())
            if token not in ends:
                reply.tokens.append(token)
            if token in ends or len(reply.tokens) == question.max_tokens:
                reply.text = str(tokenizer.decode(reply.tokens, skip_special_tokens=True))
            else:
                tree.append(reply.path, token)
