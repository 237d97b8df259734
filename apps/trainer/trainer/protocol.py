"""How the runner and the trainer talk: a request in a JSON file, and events as JSON lines on stdout."""

import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch
from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

# Libraries print as they please, so they get stderr and the events keep the real stdout.
_events = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)


class Message(BaseModel):
    """Its fields are in camel case on the wire."""

    model_config = ConfigDict(alias_generator=to_camel)


class BadInputError(Exception):
    """The settings or the records are at fault, so another attempt would fail too."""


Request = TypeVar("Request", bound=BaseModel)


def emit(event: str, **fields: object) -> None:
    _events.write(json.dumps({"event": event, **fields}) + "\n")


def cause_of(error: Exception) -> str:
    if isinstance(error, BadInputError):
        return "bad-input"
    # PyTorch has an exception for a full GPU, but only a message for a full machine.
    is_full = isinstance(error, MemoryError | torch.OutOfMemoryError) or "can't allocate memory" in str(error)
    return "out-of-memory" if is_full else "error"


def serve(request_type: type[Request], work: Callable[[Request], None]) -> None:
    try:
        work(request_type.model_validate_json(Path(sys.argv[1]).read_bytes()))
    except Exception as error:
        if not isinstance(error, BadInputError):
            traceback.print_exc()
        emit("failure", cause=cause_of(error), message=str(error) or type(error).__name__)
        sys.exit(1)
