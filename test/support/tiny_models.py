"""Writes two tiny random models with adapters, and what transformers and PEFT answer with them.

Usage: python tiny_models.py FOLDER, which holds questions.json and texts.json.
"""

import json
import sys
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from tokenizers import (
    Regex,
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    trainers,
)
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    LlamaConfig,
    PreTrainedTokenizerFast,
    Qwen3Config,
)
from transformers.models.qwen2.tokenization_qwen2 import PRETOKENIZE_REGEX

TEMPLATE = """{{- bos_token }}
{% for message in messages %}
  {% if not loop.first %}<end>{% endif %}
  {{- message.role | upper }}: {{ message.content }}
{% endfor %}
{% if add_generation_prompt %}ASSISTANT:{% endif %}
{% if enable_thinking is defined and enable_thinking is false %} now{% endif %}"""
SIZES = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 2048,
    "initializer_range": 0.3,
}
STRETCHED = {
    "rope_type": "yarn",
    "rope_theta": 1e4,
    "factor": 4.0,
    "original_max_position_embeddings": 512,
}
# Many, so that some answers stop early.
END_TOKENS = [1, *range(40, 52)]
ADAPTERS = {
    "everywhere": (
        torch.float32,
        {"r": 4, "lora_alpha": 6, "target_modules": "all-linear"},
    ),
    "stabilised": (
        torch.bfloat16,
        {
            "r": 8,
            "target_modules": ["q_proj", "down_proj"],
            "use_rslora": True,
            "rank_pattern": {"q_proj": 3},
        },
    ),
    "one-layer": (
        torch.float16,
        {"r": 2, "target_modules": ["v_proj"], "layers_to_transform": [1]},
    ),
    "dora": (torch.float32, {"r": 2, "target_modules": ["v_proj"], "use_dora": True}),
}

folder = Path(sys.argv[1])
questions, texts = (json.loads((folder / f"{name}.json").read_text()) for name in ("questions", "texts"))
torch.manual_seed(1)
torch.set_num_threads(1)


def train_tokenizer(family):
    backend = Tokenizer(models.BPE())
    if family == "qwen3":
        backend.normalizer = normalizers.NFC()
    words = pre_tokenizers.Split(Regex(PRETOKENIZE_REGEX), "isolated")
    first = words if family == "qwen3" else pre_tokenizers.Digits(individual_digits=True)
    in_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=family != "qwen3")
    backend.pre_tokenizer = pre_tokenizers.Sequence([first, in_bytes])
    backend.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=500,
        special_tokens=["<start>", "<end>"],
        initial_alphabet=in_bytes.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator([" A B C D" * 99, *texts], trainer)
    named = {"bos_token": "<start>", "eos_token": "<end>", "pad_token": "<end>"}
    return PreTrainedTokenizerFast(tokenizer_object=backend, chat_template=TEMPLATE, **named)


def answer(model, tokenizer, question):
    prompt = tokenizer.apply_chat_template(
        question["messages"],
        add_generation_prompt=True,
        enable_thinking=False,
        return_tensors="pt",
        return_dict=True,
    )
    if choices := question.get("choices"):
        logits = model(**prompt).logits[0, -1]
        tokens = {token: choice for choice in choices for (token,) in tokenizer([choice, f" {choice}"]).input_ids}
        return tokens[max(tokens, key=lambda token: logits[token])]
    limits = {
        "max_new_tokens": question["maxTokens"],
        "repetition_penalty": question["repetitionPenalty"],
    }
    tokens = model.generate(**prompt, do_sample=False, **limits)[0, prompt["input_ids"].shape[1] :]
    tokens = [token for token in tokens.tolist() if token not in END_TOKENS]
    return tokenizer.decode(tokens, skip_special_tokens=True)


def build(family, config):
    base = folder / family
    train_tokenizer(family).save_pretrained(base)
    tokenizer = AutoTokenizer.from_pretrained(base)
    # Padded, as real vocabularies are.
    config.vocab_size = len(tokenizer) + 20
    model = AutoModelForCausalLM.from_config(config)
    for parameter in model.parameters():
        if parameter.ndim == 1:
            parameter.data += torch.randn_like(parameter) * 0.2
    model.generation_config.eos_token_id = END_TOKENS
    model.bfloat16().save_pretrained(base)

    def load():
        return AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)

    loaded = {"none": load()}
    for name, (dtype, settings) in ADAPTERS.items():
        path = folder / f"{family}-{name}"
        get_peft_model(load(), LoraConfig(init_lora_weights=False, **settings)).to(dtype).save_pretrained(path)
        loaded[name] = PeftModel.from_pretrained(load(), path)
    del loaded["dora"]
    return {
        "answers": {name: [answer(each, tokenizer, q) for q in questions] for name, each in loaded.items()},
        "tokens": [tokenizer.encode(text, add_special_tokens=False) for text in texts],
    }


reference = {
    "llama": build(
        "llama",
        LlamaConfig(
            **SIZES,
            tie_word_embeddings=True,
            attention_bias=True,
            rope_parameters=STRETCHED,
        ),
    ),
    "qwen3": build("qwen3", Qwen3Config(**SIZES, head_dim=16)),
}
(folder / "reference.json").write_text(json.dumps(reference))
