"""
Several sequences as one row, with no padding and each shared beginning held once.

A student's profile opens all of their prompts, and a control differs from its record only near the end, so this is
often less than half the tokens of a padded batch. Each token attends to its own ancestors, so the results are the same.
"""

import torch
from transformers import PreTrainedModel

ROOT = -1


def can_share_rows(model: PreTrainedModel) -> bool:
    """A sliding window or a recurrent layer would not obey the tree's mask."""
    config = model.config.get_text_config()
    layer_types = getattr(config, "layer_types", None)
    return set(layer_types) == {"full_attention"} if layer_types else not getattr(config, "sliding_window", None)


class PrefixTree:
    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.depths: list[int] = []
        self.paths: list[list[int]] = []
        self._children: dict[tuple[int, int], int] = {}

    def add(self, sequence: list[int]) -> list[int]:
        """Returns its path: the place of each of its tokens in the row."""
        path: list[int] = []
        self.paths.append(path)
        for token in sequence:
            edge = (path[-1] if path else ROOT, token)
            if edge in self._children:
                path.append(self._children[edge])
            else:
                self._children[edge] = len(self.tokens)
                self.append(path, token)
        return path

    def append(self, path: list[int], token: int) -> None:
        """Lengthens a path by a token that it shares with no other."""
        self.depths.append(len(path))
        path.append(len(self.tokens))
        self.tokens.append(token)

    def inputs(self, start: int = 0) -> dict[str, torch.Tensor]:
        """The model's inputs for the tokens from `start` on. Those before it must be in the model's cache."""
        inputs = {"input_ids": torch.tensor([self.tokens[start:]]), "position_ids": torch.tensor([self.depths[start:]])}
        if len(self.paths) == 1:
            return inputs
        mask = torch.zeros(len(self.tokens) - start, len(self.tokens), dtype=torch.bool)
        for path in self.paths:
            if path[-1] >= start:
                places = torch.tensor(path)
                mask[places[places >= start, None] - start, places] = True
        # An ancestor always stands before its descendants.
        return inputs | {"attention_mask": mask.tril(start)[None, None]}
