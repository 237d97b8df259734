"""Trains a tutor by TRL's GRPO, from its supervised start, against the served reward."""

import re
import sys
from pathlib import Path
from typing import Any, Literal

import torch
from accelerate.utils import gather_object
from datasets import Dataset
from peft import PeftModel
from transformers import PrinterCallback, TrainerControl, TrainerState, TrainingArguments
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer

from .base_model import Placement, placement
from .examples import Prompt, read_prompts
from .protocol import Message, emit, serve
from .reporter import Reporter
from .runs import Run, RunSettings, batch_arguments, report_loaded, run_arguments, save_trained
from .served_reward import Reward, ServedReward
from .tutor import WRITTEN_AT_ONCE, Tutor, TutorSettings, tidied
from .vision import open_image, vision_layers, without_thinking


class Settings(RunSettings, TutorSettings):
    reinforces: Literal["adapter", "all-weights"]
    steps: int
    positions_per_step: int
    rollouts_per_position: int
    updates_per_step: int
    clip_range: float
    kl_weight: float
    validate_every: int


class TutorRun(Run):
    validation: Path
    reward: ServedReward


class Request(Message):
    settings: Settings
    processes: int
    parent: str
    runs: tuple[TutorRun]


class TutorTrainer(GRPOTrainer):
    def _generate_single_turn(self, prompt_ids: list[list[int]], images: Any, num_generations: int) -> Any:
        """TRL would write all of a step's rollouts at once, and hundreds of them fill a GPU."""
        size = WRITTEN_AT_ONCE[self.accelerator.device.type]
        generate: Any = super()._generate_single_turn
        completions = []
        for start in range(0, len(prompt_ids), size):
            part = slice(start, start + size)
            completions += generate(prompt_ids[part], images and images[part], num_generations)[0]
        return completions, None, None


class Rewards(Reporter):
    """Scores rollouts for TRL, and tells the runner of them. TRL counts updates, and the runner counts batches."""

    def __init__(self, tutor: Tutor, settings: Settings, run: TutorRun) -> None:
        self.tutor, self.settings, self.run = tutor, settings, run
        self.validation = read_prompts(run.validation)
        self.latest: list[Reward] = []

    def served(self, completions: list[list[dict[str, str]]], episode_id: list[str], **_: Any) -> list[float | None]:
        """TRL leaves None out of its group's mean and spread, and gives it no advantage."""
        rewards = self.run.reward.score(episode_id, [tidied(message["content"]) for (message,) in completions])
        self.latest = gather_object(rewards)
        return [reward["reward"] if reward else None for reward in rewards]

    def validate(self, step: int, state: TrainerState) -> None:
        # Every process writes, since a model that is spread over them needs them all.
        self.tutor.model.eval()
        texts = [text for batch in self.tutor.write(self.validation, self.run.seed) for text in batch]
        if state.is_world_process_zero:
            rewards = self.run.reward.score([prompt["id"] for prompt in self.validation], texts)
            emit("rewards", step=step, rewards=rewards, kl=None)

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        super().on_train_begin(args, state, control)
        if state.global_step == 0:
            self.validate(0, state)

    def report(self, state: TrainerState, logs: dict[str, float]) -> None:
        settings = self.settings
        steps_before, update = divmod(state.global_step - 1, settings.updates_per_step)
        step = steps_before + 1
        if update == 0 and state.is_world_process_zero:
            emit("rewards", step=step, rewards=self.latest, kl=logs["kl"])
        if update == settings.updates_per_step - 1:
            if step % settings.validate_every == 0 or step == settings.steps:
                self.validate(step, state)
            if state.is_world_process_zero:
                curves = {"clipped tokens": logs["clip_ratio/region_mean"]}
                emit("step", step=step, steps=settings.steps, seconds=self.lap(), curves=curves)


def dataset_of(prompts: list[Prompt], has_images: bool) -> Dataset:
    rows = [{"prompt": prompt["messages"], "episode_id": prompt["id"], "image": prompt["image"]} for prompt in prompts]
    dataset = Dataset.from_list(rows)
    if not has_images:
        return dataset.remove_columns("image")
    return dataset.with_transform(lambda batch: batch | {"image": list(map(open_image, batch["image"]))})


def configure(request: Request, where: Placement) -> GRPOConfig:
    settings, (run,) = request.settings, request.runs
    rollouts = settings.positions_per_step * settings.rollouts_per_position
    is_spread = settings.reinforces == "all-weights" and request.processes > 1 and where["device_map"] != "cpu"
    return GRPOConfig(
        **run_arguments(settings, run, where),
        **batch_arguments(rollouts, request.processes, settings.per_device_batch),
        fsdp=is_spread or None,  # type: ignore[arg-type]  # Documented as a flag, and typed as text.
        max_steps=settings.steps * settings.updates_per_step,
        save_steps=settings.checkpoint_steps * settings.updates_per_step,
        lr_scheduler_type="constant",
        num_generations=settings.rollouts_per_position,
        num_iterations=settings.updates_per_step,
        epsilon=settings.clip_range,
        # At exactly 0, TRL would not measure the divergence either.
        beta=settings.kl_weight or sys.float_info.min,
        use_bias_correction_kl=False,
        # The mean over all of a batch's tokens, as in verl, which the paper used.
        loss_type="dapo",
        # It would make the policy differ from the one that wrote the rollouts, and from its own start.
        disable_dropout=True,
        temperature=settings.temperature,
        max_completion_length=settings.max_guidance_tokens,
        log_multimodal=False,
    )


def merged_start(request: Request, where: Placement, config: GRPOConfig) -> Tutor:
    """TRL reads the reference from where the model came from, so the supervised start must be a model on disk."""
    settings, folder = request.settings, str(request.runs[0].output / "start")
    with config.main_process_first(local=False):
        if config.process_index == 0:
            base = Tutor.load(settings.base_model, where | {"device_map": "cpu"}, settings)
            PeftModel.from_pretrained(base.model, request.parent).merge_and_unload().save_pretrained(folder)
            (base.processor or base.tokenizer).save_pretrained(folder)
    # Half precision would round steps of a millionth away. The trainer moves both models to their GPUs.
    config.model_init_kwargs = {"device_map": None}
    tutor = Tutor.load(folder, {"dtype": torch.float32, "device_map": "cpu"}, settings)
    if tutor.processor:
        frozen = re.compile(vision_layers(tutor.model))
        for name, weights in tutor.model.named_parameters():
            weights.requires_grad_(not frozen.fullmatch(name))
    return tutor


def reinforce(request: Request) -> None:
    settings, (run,) = request.settings, request.runs
    where = placement(settings.precision)
    config = configure(request, where)
    if settings.reinforces == "adapter":
        tutor = Tutor.load(settings.base_model, where, settings)
        # Given an adapter that has been trained, TRL keeps a frozen copy of it as the reference.
        model: Any = PeftModel.from_pretrained(tutor.model, request.parent, is_trainable=True)
    else:
        tutor = merged_start(request, where, config)
        model = tutor.model
    report_loaded(where)

    processing = tutor.processor or tutor.tokenizer
    config.generation_kwargs, config.chat_template_kwargs = tutor.sampling(), without_thinking(processing)
    rewards, prompts = Rewards(tutor, settings, run), read_prompts(run.examples)
    trainer = TutorTrainer(
        model,
        rewards.served,
        config,
        dataset_of(prompts, tutor.processor is not None),
        processing_class=processing,
        callbacks=[rewards],
    )
    trainer.remove_callback(PrinterCallback)
    trainer.train(resume_from_checkpoint=run.checkpoint)
    positions = len({prompt["id"] for prompt in prompts})
    save_trained(trainer, settings, run, ["trl"], records=positions, steps=settings.steps)


if __name__ == "__main__":
    serve(Request, reinforce)
