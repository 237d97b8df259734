"""Loads a base model once, then answers each line of stdin as the adapter that it names."""

import sys
from collections.abc import Iterator

from peft import PeftModel
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .base_model import load_base_model, placement, prompt_ids
from .decode import Question, Reply, decode
from .hidden_state import last_turn_state, prompt_states
from .prefix_tree import PrefixTree, can_share_rows
from .protocol import BadInputError, Message, emit, serve

# Attention is computed over the whole row, so past these lengths a longer one costs more than it saves.
ROW_TOKENS = {"cpu": 1024, "cuda": 8192}
ROW_REPLIES = 64


class Request(Message):
    base_model: str


class Examination(Message):
    adapter: str | None
    questions: list[Question]
    with_states: bool = False


def rows(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, questions: list[Question]
) -> Iterator[tuple[PrefixTree, list[Reply]]]:
    most_replies = ROW_REPLIES if can_share_rows(model) else 1
    context = getattr(model.config.get_text_config(), "max_position_embeddings", sys.maxsize)
    tree, replies = PrefixTree(), []
    for question in questions:
        prompt = prompt_ids(tokenizer, question.messages)
        if len(prompt) > context:
            raise BadInputError(f"A prompt has {len(prompt)} tokens, and this model reads {context} at most.")
        replies.append(Reply(question, tree.add(prompt)))
        if len(replies) == most_replies or len(tree.tokens) >= ROW_TOKENS[model.device.type]:
            yield tree, replies
            tree, replies = PrefixTree(), []
    if replies:
        yield tree, replies


def answer(request: Request) -> None:
    model, tokenizer = load_base_model(request.base_model, placement())
    for line in sys.stdin.buffer:
        examination = Examination.model_validate_json(line)
        # PEFT puts its layers into `model` itself.
        adapted = PeftModel.from_pretrained(model, examination.adapter) if examination.adapter else None
        for tree, replies in rows(model, tokenizer, examination.questions):
            with prompt_states(model) as row:
                decode(model, tokenizer, tree, replies)
            states = [last_turn_state(row[0], reply, tokenizer) for reply in replies if examination.with_states]
            emit("answers", texts=[reply.text for reply in replies], states=states)
        if adapted:
            adapted.unload()


if __name__ == "__main__":
    serve(Request, answer)
