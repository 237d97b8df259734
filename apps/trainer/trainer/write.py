"""Has a trained tutor write guidance for each prompt."""

from pathlib import Path

from peft import PeftModel

from .base_model import placement
from .examples import read_prompts
from .protocol import Message, emit, serve
from .tutor import Tutor, TutorSettings


class Request(Message):
    settings: TutorSettings
    # An adapter, or a whole model.
    weights: Path
    prompts: Path
    seed: int


def write(request: Request) -> None:
    settings, weights = request.settings, str(request.weights)
    is_adapter = (request.weights / "adapter_config.json").exists()
    tutor = Tutor.load(settings.base_model if is_adapter else weights, placement(settings.precision), settings)
    if is_adapter:
        # PEFT puts its layers into the model itself.
        PeftModel.from_pretrained(tutor.model, weights)
    for texts in tutor.write(read_prompts(request.prompts), request.seed):
        emit("guidance", texts=texts)


if __name__ == "__main__":
    serve(Request, write)
