"""A language model that writes guidance, with or without an image of the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .base_model import Placement, Precision, end_ids, load_base_model, prompt_ids
from .examples import Prompt
from .protocol import Message
from .vision import encode_with_images, load_vision_model

# Each piece that is being written holds its whole prompt in the cache.
WRITTEN_AT_ONCE = {"cpu": 16, "cuda": 64}
TRIES = 3


class TutorSettings(Message):
    base_model: str
    precision: Precision
    # None for a tutor that is shown no image.
    max_pixels: int | None
    max_guidance_tokens: int
    temperature: float
    top_p: float


def tidied(guidance: str) -> str:
    """A model can write any byte, and a database stores no NUL in text."""
    return guidance.replace("\0", "").strip()


@dataclass
class Tutor:
    model: PreTrainedModel
    tokenizer: PreTrainedTokenizerBase
    processor: Any | None
    settings: TutorSettings

    @classmethod
    def load(cls, name: str, where: Placement, settings: TutorSettings) -> "Tutor":
        if settings.max_pixels is not None:
            model, processor = load_vision_model(name, where, settings.max_pixels)
            return cls(model, processor.tokenizer, processor, settings)
        model, tokenizer = load_base_model(name, where)
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        return cls(model, tokenizer, None, settings)

    def sampling(self) -> dict[str, Any]:
        """The same in training and after it. The neutral values overrule those that a model ships with."""
        return {
            "do_sample": True,
            "max_new_tokens": self.settings.max_guidance_tokens,
            "temperature": self.settings.temperature,
            "top_p": self.settings.top_p,
            "top_k": 0,
            "repetition_penalty": 1.0,
            "eos_token_id": sorted(end_ids(self.model, self.tokenizer)),
            "pad_token_id": self.tokenizer.pad_token_id,
            "suppress_tokens": [self.model.config.image_token_id] if self.processor else None,
            "use_cache": True,
        }

    def sample(self, prompts: list[Prompt]) -> list[str]:
        if self.processor:
            inputs = encode_with_images(self.processor, prompts)
        else:
            ids = [prompt_ids(self.tokenizer, prompt["messages"]) for prompt in prompts]
            inputs = dict(self.tokenizer.pad({"input_ids": ids}, return_tensors="pt"))
        inputs = {name: tensor.to(self.model.device) for name, tensor in inputs.items()}
        generator: Any = self.model
        tokens = generator.generate(**inputs, **self.sampling())[:, inputs["input_ids"].shape[1] :]
        return list(map(tidied, self.tokenizer.batch_decode(tokens, skip_special_tokens=True)))

    def write(self, prompts: list[Prompt], seed: int) -> Iterator[list[str]]:
        """A batch at a time, each with its own seed. What comes out empty is tried again, and may stay so."""
        size = WRITTEN_AT_ONCE[self.model.device.type]
        for start in range(0, len(prompts), size):
            batch = prompts[start : start + size]
            texts = [""] * len(batch)
            with torch.random.fork_rng([self.model.device] if self.model.device.type == "cuda" else []):
                torch.manual_seed(seed + start)
                for _ in range(TRIES):
                    if empty := [place for place, text in enumerate(texts) if not text]:
                        for place, text in zip(empty, self.sample([batch[place] for place in empty]), strict=True):
                            texts[place] = text
            yield texts
