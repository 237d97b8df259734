"""Writes a tiny random Qwen3 and Qwen3-VL. Usage: python tiny_tutors.py FOLDER, which holds texts.json."""

import json
import sys
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer, Tokenizer
from transformers import (
    PreTrainedTokenizerFast,
    Qwen2VLImageProcessor,
    Qwen3Config,
    Qwen3ForCausalLM,
    Qwen3VLConfig,
    Qwen3VLForConditionalGeneration,
    Qwen3VLProcessor,
    Qwen3VLVideoProcessor,
)

TEMPLATE = (
    "{% for message in messages %}{{ message.role }}:\n"
    "{% if message.content is string %}{{ message.content }}{% else %}{% for part in message.content %}"
    "{{ '<|vision_start|><|image_pad|><|vision_end|>' if part.type == 'image' else part.text }}"
    "{% endfor %}{% endif %}<end>{% endfor %}{% if add_generation_prompt %}assistant:\n{% endif %}"
)
MARKERS = {
    "vision_start_token_id": "<|vision_start|>",
    "vision_end_token_id": "<|vision_end|>",
    "image_token_id": "<|image_pad|>",
    "video_token_id": "<|video_pad|>",
}

folder = Path(sys.argv[1])
torch.manual_seed(1)
backend = ByteLevelBPETokenizer()
texts = json.loads((folder / "texts.json").read_text())
backend.train_from_iterator(texts, 700, special_tokens=["<end>", *MARKERS.values()], show_progress=False)
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=Tokenizer.from_str(backend.to_str()), chat_template=TEMPLATE, eos_token="<end>", pad_token="<end>"
)
text = {
    "vocab_size": len(tokenizer),
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "initializer_range": 0.2,
}
Qwen3ForCausalLM(Qwen3Config(**text)).save_pretrained(folder / "text")
tokenizer.save_pretrained(folder / "text")

rope = {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [4, 2, 2], "mrope_interleaved": True}
vision = {
    "depth": 1,
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_heads": 2,
    "out_hidden_size": 32,
    "num_position_embeddings": 16,
    "deepstack_visual_indexes": [0],
    "initializer_range": 0.2,
}
markers = {name: tokenizer.convert_tokens_to_ids(token) for name, token in MARKERS.items()}
config = Qwen3VLConfig(text_config=text | {"rope_parameters": rope}, vision_config=vision, **markers)
Qwen3VLForConditionalGeneration(config).save_pretrained(folder / "vision")
# Qwen3-VL's own sizes, which would enlarge a small image.
images = Qwen2VLImageProcessor(patch_size=16, size={"shortest_edge": 65536, "longest_edge": 16777216})
Qwen3VLProcessor(images, tokenizer, Qwen3VLVideoProcessor(), TEMPLATE).save_pretrained(folder / "vision")
