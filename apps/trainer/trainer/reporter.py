import math
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from .protocol import emit


class Reporter(TrainerCallback, ABC):
    """Tells the runner of each step and each checkpoint."""

    clock: float

    @abstractmethod
    def report(self, state: TrainerState, logs: dict[str, float]) -> None: ...

    def lap(self) -> float:
        """Seconds since the last call."""
        before, self.clock = self.clock, time.monotonic()
        return self.clock - before

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.clock, self.epoch = time.monotonic(), state.epoch or 0

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        # The weights themselves are about to be saved.
        if state.global_step == state.max_steps:
            control.should_save = False

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **extra: Any) -> None:
        logs = extra["logs"]
        if "loss" not in logs:
            return
        if not math.isfinite(logs["loss"]):
            raise RuntimeError(f"The loss was {logs['loss']} at step {state.global_step}. Lower the learning rate.")
        self.report(state, logs)

    def on_save(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        # Each process writes its own random state into the folder.
        if args.distributed_state:
            args.distributed_state.wait_for_everyone()
        if state.is_world_process_zero:
            emit("checkpoint", folder=str(Path(str(args.output_dir), f"checkpoint-{state.global_step}")))


class LossReporter(Reporter):
    def __init__(self, tokens_per_epoch: int) -> None:
        self.tokens_per_epoch = tokens_per_epoch

    def report(self, state: TrainerState, logs: dict[str, float]) -> None:
        seconds, epoch = self.lap(), state.epoch or 0
        tokens, self.epoch = (epoch - self.epoch) * self.tokens_per_epoch, epoch
        if state.is_world_process_zero:
            curves = {"loss": logs["loss"], "learning rate": logs["learning_rate"], "tokens/s": tokens / seconds}
            emit("step", step=state.global_step, steps=state.max_steps, seconds=seconds, curves=curves)
