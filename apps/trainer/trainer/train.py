"""Trains LoRA adapters one after another on a base model that is loaded once."""

from functools import partial
from typing import Any

from peft import LoraConfig, PeftModel, get_peft_model
from transformers import PreTrainedModel, PreTrainedTokenizerBase, PrinterCallback, Trainer, TrainingArguments, set_seed

from .base_model import load_base_model, placement, prompt_ids
from .examples import Prompt, collate, read_examples
from .prefix_tree import can_share_rows
from .protocol import BadInputError, Message, serve
from .reporter import LossReporter
from .runs import Run, RunSettings, batch_arguments, report_loaded, run_arguments, save_trained
from .vision import collate_with_images, encode_with_images, load_vision_model, vision_layers


class Settings(RunSettings):
    max_tokens: int
    # Set where each example has an image.
    max_pixels: int | None = None
    lora_rank: int
    lora_alpha: int
    lora_dropout: float
    lora_target_modules: list[str]
    schedule: str
    beta1: float
    beta2: float
    weight_decay: float
    epochs: float
    batch_size: int


class SupervisedRun(Run):
    warmup_steps: int


class Request(Message):
    settings: Settings
    processes: int
    parent: str | None
    runs: list[SupervisedRun]


def with_adapter(base: PreTrainedModel, request: Request) -> PeftModel:
    if request.parent:
        return PeftModel.from_pretrained(base, request.parent, is_trainable=True)
    settings = request.settings
    layers = {name.rsplit(".", 1)[-1] for name, _ in base.named_modules()}
    # PEFT is content if any one of the names matches.
    if missing := [name for name in settings.lora_target_modules if name not in layers]:
        raise BadInputError(f"{settings.base_model} has no layer called {', '.join(missing)}.")
    config = LoraConfig(
        task_type="CAUSAL_LM",
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        lora_dropout=settings.lora_dropout,
        target_modules=settings.lora_target_modules,
        exclude_modules=vision_layers(base) if settings.max_pixels else None,
    )
    model = get_peft_model(base, config)
    assert isinstance(model, PeftModel)
    return model


def arguments(base: PreTrainedModel, request: Request, run: SupervisedRun) -> TrainingArguments:
    settings = request.settings
    most_per_pass = settings.per_device_batch if settings.max_pixels or can_share_rows(base) else 1
    return TrainingArguments(
        **run_arguments(settings, run, placement(settings.precision)),
        **batch_arguments(settings.batch_size, request.processes, most_per_pass),
        num_train_epochs=settings.epochs,
        warmup_steps=run.warmup_steps,
        lr_scheduler_type=settings.schedule,
        adam_beta1=settings.beta1,
        adam_beta2=settings.beta2,
        weight_decay=settings.weight_decay,
        save_steps=settings.checkpoint_steps,
    )


def train_one(
    base: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, processor: Any, request: Request, run: SupervisedRun
) -> None:
    def encode(prompt: Prompt) -> list[int]:
        if processor:
            return encode_with_images(processor, [prompt])["input_ids"][0].tolist()
        return prompt_ids(tokenizer, prompt["messages"])

    examples = read_examples(run.examples, tokenizer, encode, request.settings.max_tokens)
    set_seed(run.seed)
    model = with_adapter(base, request)
    reporter = LossReporter(sum(len(example["prompt"]) + len(example["answer"]) for example in examples))
    collator = partial(collate_with_images, processor) if processor else collate
    trainer = Trainer(model, arguments(base, request, run), collator, examples, callbacks=[reporter])
    trainer.remove_callback(PrinterCallback)
    trainer.train(resume_from_checkpoint=run.checkpoint)
    save_trained(trainer, request.settings, run, [], records=len(examples), steps=trainer.state.global_step)
    model.unload()


def train(request: Request) -> None:
    settings = request.settings
    where = placement(settings.precision)
    if settings.max_pixels:
        base, processor = load_vision_model(settings.base_model, where, settings.max_pixels)
        tokenizer = processor.tokenizer
    else:
        (base, tokenizer), processor = load_base_model(settings.base_model, where), None
    report_loaded(where)
    for run in request.runs:
        train_one(base, tokenizer, processor, request, run)


if __name__ == "__main__":
    serve(Request, train)
