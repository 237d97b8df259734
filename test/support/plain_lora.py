"""Continues an adapter the plain way, one record at a time with all its logits, and prints each step's loss.

Usage: python plain_lora.py BASE ADAPTER EXAMPLES STEPS RATE. Every step takes all the examples.
"""

import json
import sys
from pathlib import Path

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer

base, adapter, examples, steps, rate = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(base)
model = AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)
model = PeftModel.from_pretrained(model, adapter, is_trainable=True)
weights = [each for each in model.parameters() if each.requires_grad]
optimizer = torch.optim.AdamW(weights, lr=float(rate), betas=(0.9, 0.95), weight_decay=0.1)


def answer_losses(row):
    *chat, last = row["messages"]
    text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, enable_thinking=False, tokenize=False)
    prompt, answer = (tokenizer.encode(part, add_special_tokens=False) for part in (text, last["content"] + "<end>"))
    logits = model(torch.tensor([prompt + answer])).logits[0, len(prompt) - 1 : -1]
    return torch.nn.functional.cross_entropy(logits, torch.tensor(answer), reduction="none")


rows = [json.loads(line) for line in Path(examples).read_text().splitlines()]
losses = []
for _ in range(int(steps)):
    loss = torch.cat([answer_losses(row) for row in rows]).mean()
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(weights, 1.0)
    optimizer.step()
    losses.append(loss.item())
print(json.dumps(losses))
