"""Trains LoRA adapters one after another on a base model that is loaded once."""

from importlib.metadata import version
from pathlib import Path
from statistics import fmean

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import PreTrainedModel, PreTrainedTokenizerBase, PrinterCallback, Trainer, TrainingArguments, set_seed

from .base_model import Precision, load_base_model, placement, revision_of
from .examples import collate, read_examples
from .prefix_tree import can_share_rows
from .protocol import BadInputError, Message, emit, serve
from .reporter import Reporter


class Settings(Message):
    base_model: str
    precision: Precision
    gradient_checkpointing: bool
    max_tokens: int
    per_device_batch: int
    lora_rank: int
    lora_alpha: int
    lora_dropout: float
    lora_target_modules: list[str]
    schedule: str
    beta1: float
    beta2: float
    weight_decay: float
    gradient_clip: float
    checkpoint_steps: int
    epochs: float
    batch_size: int
    learning_rate: float


class Run(Message):
    examples: Path
    output: Path
    seed: int
    warmup_steps: int
    checkpoint: str | None


class Request(Message):
    settings: Settings
    processes: int
    parent: str | None
    runs: list[Run]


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
    )
    model = get_peft_model(base, config)
    assert isinstance(model, PeftModel)
    return model


def arguments(base: PreTrainedModel, request: Request, run: Run) -> TrainingArguments:
    settings = request.settings
    # A step takes the recipe's batch on any number of GPUs.
    share = settings.batch_size // request.processes
    most = settings.per_device_batch if can_share_rows(base) else 1
    per_device = max(size for size in range(1, most + 1) if share % size == 0)
    return TrainingArguments(
        output_dir=str(run.output / "checkpoints"),
        per_device_train_batch_size=per_device,
        gradient_accumulation_steps=share // per_device,
        num_train_epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        warmup_steps=run.warmup_steps,
        lr_scheduler_type=settings.schedule,
        adam_beta1=settings.beta1,
        adam_beta2=settings.beta2,
        weight_decay=settings.weight_decay,
        max_grad_norm=settings.gradient_clip,
        use_cpu=base.device.type == "cpu",
        bf16=base.dtype == torch.bfloat16,
        fp16=base.dtype == torch.float16,
        gradient_checkpointing=settings.gradient_checkpointing,
        gradient_checkpointing_kwargs={"use_reentrant": False},
        ddp_find_unused_parameters=False,
        save_steps=settings.checkpoint_steps,
        seed=run.seed,
        logging_steps=1,
        logging_nan_inf_filter=False,
        remove_unused_columns=False,
        disable_tqdm=True,
        report_to="none",
    )


def train_one(base: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, request: Request, run: Run) -> None:
    examples = read_examples(run.examples, tokenizer, request.settings.max_tokens)
    set_seed(run.seed)
    model = with_adapter(base, request)
    reporter = Reporter(sum(len(example["prompt"]) + len(example["answer"]) for example in examples))
    trainer = Trainer(model, arguments(base, request, run), collate, examples, callbacks=[reporter])
    trainer.remove_callback(PrinterCallback)
    trainer.train(resume_from_checkpoint=run.checkpoint)
    if trainer.is_world_process_zero():
        if not all(weights.isfinite().all() for weights in model.parameters() if weights.requires_grad):
            raise RuntimeError("The adapter's weights are not finite. Lower the learning rate.")
        # PEFT keeps a set, whose order would change the adapter's hash from run to run.
        config = model.peft_config["default"]
        assert isinstance(config, LoraConfig)
        config.target_modules = sorted(config.target_modules or [])
        model.save_pretrained(str(run.output / "adapter"))
        losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
        versions = {name: version(name) for name in ("torch", "transformers", "peft")}
        if revision := revision_of(request.settings.base_model):
            versions["base model"] = revision
        emit(
            "trained",
            parameters=model.get_nb_trainable_parameters()[0],
            records=len(examples),
            steps=trainer.state.global_step,
            loss=fmean(losses[-max(1, len(losses) // 10) :]),
            versions=versions,
        )
    model.unload()


def train(request: Request) -> None:
    base, tokenizer = load_base_model(request.settings.base_model, placement(request.settings.precision))
    emit("loaded", device=torch.cuda.get_device_name() if base.device.type == "cuda" else "CPU", dtype=str(base.dtype))
    for run in request.runs:
        train_one(base, tokenizer, request, run)


if __name__ == "__main__":
    serve(Request, train)
