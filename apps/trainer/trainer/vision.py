"""Models that are shown an image with their prompt."""

import re
from typing import Any

import torch
from PIL import Image
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoConfig,
    AutoModelForImageTextToText,
    AutoProcessor,
    PreTrainedModel,
)

from .base_model import SAFE_LOADING, Placement, loading
from .examples import Example, Prompt
from .protocol import BadInputError

IGNORED_LABEL = -100


def load_vision_model(name: str, where: Placement, max_pixels: int) -> tuple[PreTrainedModel, Any]:
    """With its processor, whose parts transformers adds at run time and does not type."""
    with loading(name):
        if type(AutoConfig.from_pretrained(name, trust_remote_code=False)) not in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING:
            raise BadInputError(f"{name} reads text alone. Choose a vision model, or turn showsBoard off.")
        processor = AutoProcessor.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForImageTextToText.from_pretrained(name, **SAFE_LOADING, **where)
    # The image comes at its size. Left alone, processors would enlarge a small one or cut it into enlarged tiles.
    images = processor.image_processor
    if hasattr(images, "merge_size"):
        images.size.shortest_edge, images.size.longest_edge = 1, max_pixels
    if hasattr(images, "do_image_splitting"):
        images.do_image_splitting = False
    processor.tokenizer.padding_side = "left"
    return model, processor


def vision_layers(model: PreTrainedModel) -> str:
    """A pattern for all that is neither the language model nor its head: the vision tower, which is never trained."""
    language = (model.get_decoder(), model.get_output_embeddings())
    names = [re.escape(name) for name, module in model.named_modules() if module in language]
    return rf"(?!({'|'.join(names)})(\.|$)).*"


def open_image(path: str | None) -> Image.Image:
    assert path is not None
    with Image.open(path) as image:
        return image.convert("RGB")


def without_thinking(templated: Any) -> dict[str, bool]:
    """A processor takes an option that its template has no use for as its own, and then drops its other options."""
    return {"enable_thinking": False} if "enable_thinking" in str(templated.chat_template) else {}


def encode_with_images(processor: Any, prompts: list[Prompt]) -> dict[str, torch.Tensor]:
    """Padded on the left. The image goes before the text, where TRL puts it."""
    chats = []
    for prompt in prompts:
        (message,) = prompt["messages"]
        parts = [{"type": "image", "image": open_image(prompt["image"])}, {"type": "text", "text": message["content"]}]
        chats.append([{"role": "user", "content": parts}])
    options = {"add_generation_prompt": True, "tokenize": True, "return_dict": True, "return_tensors": "pt"}
    return dict(
        processor.apply_chat_template(
            chats, **options, **without_thinking(processor), processor_kwargs={"padding": True}
        )
    )


def collate_with_images(processor: Any, examples: list[Example]) -> dict[str, torch.Tensor]:
    batch = encode_with_images(processor, [example["source"] for example in examples])
    answers = [torch.tensor(example["answer"]) for example in examples]
    labels = pad_sequence(answers, batch_first=True, padding_value=IGNORED_LABEL)
    is_answer = labels != IGNORED_LABEL
    batch["labels"] = torch.full_like(batch["input_ids"], IGNORED_LABEL)
    endings = {
        "labels": labels,
        "input_ids": labels.where(is_answer, processor.tokenizer.pad_token_id),
        "attention_mask": is_answer.long(),
        # Where a model has them, these mark the image's tokens.
        **{name: torch.zeros_like(labels) for name in batch if name.endswith("token_type_ids")},
    }
    return batch | {name: torch.cat([batch[name], ending], dim=1) for name, ending in endings.items()}
