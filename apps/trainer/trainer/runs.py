"""What supervised training and GRPO share: their settings, the shape of a batch, and the report at the end."""

from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from peft import LoraConfig, PeftModel
from transformers import Trainer

from .base_model import Placement, Precision, revision_of
from .protocol import BadInputError, Message, emit


class RunSettings(Message):
    base_model: str
    precision: Precision
    gradient_checkpointing: bool
    per_device_batch: int
    gradient_clip: float
    checkpoint_steps: int
    learning_rate: float


class Run(Message):
    examples: Path
    output: Path
    seed: int
    checkpoint: str | None


def batch_arguments(batch_size: int, processes: int, most_per_pass: int) -> dict[str, Any]:
    """A step takes the recipe's batch on any number of GPUs."""
    share, rest = divmod(batch_size, processes)
    if rest:
        raise BadInputError(f"{processes} GPUs cannot share a batch of {batch_size} evenly.")
    per_pass = max(size for size in range(1, most_per_pass + 1) if share % size == 0)
    return {"per_device_train_batch_size": per_pass, "gradient_accumulation_steps": share // per_pass}


def run_arguments(settings: RunSettings, run: Run, where: Placement) -> dict[str, Any]:
    return {
        "output_dir": str(run.output / "checkpoints"),
        "learning_rate": settings.learning_rate,
        "max_grad_norm": settings.gradient_clip,
        "use_cpu": where["device_map"] == "cpu",
        "bf16": where["dtype"] == torch.bfloat16,
        "fp16": where["dtype"] == torch.float16,
        "activation_checkpointing": settings.gradient_checkpointing,
        "activation_checkpointing_kwargs": {"use_reentrant": False},
        "ddp_find_unused_parameters": False,
        "seed": run.seed,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "remove_unused_columns": False,
        "disable_tqdm": True,
        "report_to": "none",
    }


def report_loaded(where: Placement) -> None:
    device = "CPU" if where["device_map"] == "cpu" else torch.cuda.get_device_name()
    emit("loaded", device=device, dtype=str(where["dtype"]))


def save_trained(trainer: Trainer, settings: RunSettings, run: Run, packages: list[str], **facts: int) -> None:
    """Every process calls this, as weights may be spread over them."""
    model, folder = trainer.model, str(run.output / "weights")
    assert model is not None
    trained = [weights for weights in model.parameters() if weights.requires_grad]
    if not all(weights.isfinite().all() for weights in trained):
        raise RuntimeError("The weights are not finite. Lower the learning rate.")
    if not isinstance(model, PeftModel):
        trainer.save_model(folder)
    if not trainer.is_world_process_zero():
        return
    if isinstance(model, PeftModel):
        # PEFT keeps a set, whose order would change the adapter's hash from run to run.
        config = model.peft_config["default"]
        assert isinstance(config, LoraConfig)
        config.target_modules = sorted(config.target_modules or [])
        model.save_pretrained(folder, selected_adapters=["default"])
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    versions = {name: version(name) for name in ("torch", "transformers", "peft", *packages)}
    if revision := revision_of(settings.base_model):
        versions["base model"] = revision
    loss = fmean(losses[-max(1, len(losses) // 10) :])
    emit("trained", parameters=sum(weights.numel() for weights in trained), loss=loss, versions=versions, **facts)
