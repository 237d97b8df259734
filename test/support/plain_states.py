"""Writes the tiny models, then prints the mean last hidden state over each chat's last turn, a chat at a time.

Usage: python plain_states.py FOLDER, with the chats as JSON on stdin.
"""

import json
import runpy
import sys
from pathlib import Path

from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer

folder, chats = Path(sys.argv[1]), json.load(sys.stdin)
(folder / "questions.json").write_text("[]")
(folder / "texts.json").write_text(json.dumps([message["content"] for chat in chats for message in chat]))
# In this process, because each start of PyTorch takes seconds.
runpy.run_path(str(Path(__file__).with_name("tiny_models.py")))

base, adapter = folder / "llama", folder / "llama-everywhere"
tokenizer = AutoTokenizer.from_pretrained(base)
model = PeftModel.from_pretrained(AutoModelForCausalLM.from_pretrained(base, dtype="float32"), adapter)


def state(chat):
    text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, enable_thinking=False, tokenize=False)
    start = text.rindex(chat[-1]["content"])
    end = start + len(chat[-1]["content"])
    tokens = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, return_tensors="pt")
    spans = tokens.offset_mapping[0]
    hidden = model(tokens.input_ids, output_hidden_states=True).hidden_states[-1][0]
    return hidden[(spans[:, 1] > start) & (spans[:, 0] < end)].mean(0).tolist()


print(json.dumps([state(chat) for chat in chats]))
