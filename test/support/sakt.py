"""SAKT and SAKT-MI written plainly from the papers: padded windows, and every pair through the small network."""

import torch
from torch import nn


class Sakt(nn.Module):
    def __init__(self, items, window, width, heads, dropout, decay=None):
        super().__init__()
        self.heads, self.decay = heads, decay
        self.item = nn.Embedding(items, width)
        self.itemAnswer = nn.Embedding(2 * items, width)
        self.position = nn.Embedding(window, width)
        for table in (self.item, self.itemAnswer, self.position):
            nn.init.normal_(table.weight, std=0.1)
        self.query, self.key, self.value, self.merge, self.widen, self.narrow = (
            nn.Linear(width, width) for _ in range(6)
        )
        self.attentionNorm, self.forwardNorm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(width, 1)
        if decay is not None:
            # A bias at the end would shift all scores alike.
            self.mixer = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1, bias=False))

    def forward(self, item, correct, days):
        """The logits of each window's answers from the second on."""
        steps = item.shape[1] - 1
        asked = self.item(item[:, 1:])
        past = self.itemAnswer(2 * item[:, :-1] + correct[:, :-1]) + self.position(torch.arange(steps))
        query, key, value = (
            each.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for each in (self.query(asked), self.key(past), self.value(past))
        )
        scores = query @ key.transpose(-1, -2) / query.shape[-1] ** 0.5
        if self.decay is not None:
            elapsed = (days[:, 1:, None] - days[:, None, :-1]).clamp(min=0).to(scores.dtype)
            memory = (1 / (1 + elapsed**self.decay))[:, None].expand_as(scores)
            scores = self.mixer(torch.stack([scores, memory], -1)).squeeze(-1)
        future = torch.ones(steps, steps, dtype=torch.bool).triu(1)
        recalled = (scores.masked_fill(future, -torch.inf).softmax(-1) @ value).transpose(1, 2).flatten(2)
        state = self.attentionNorm(asked + self.dropout(self.merge(recalled)))
        state = self.forwardNorm(state + self.dropout(self.narrow(self.widen(state).relu())))
        return self.output(state).squeeze(-1)


def padded(windows):
    """Items, answers and days, and which answers are scored."""

    def column(name, dtype):
        return nn.utils.rnn.pad_sequence([torch.tensor(each[name], dtype=dtype) for each in windows], batch_first=True)

    item, correct, days = column("item", torch.long), column("correct", torch.long), column("days", torch.float64)
    lengths = torch.tensor([len(each["item"]) for each in windows])
    return item, correct, days, torch.arange(1, item.shape[1]) < lengths[:, None]


def loss_and_chances(model, item, correct, days, scored):
    logits = model(item, correct, days)[scored]
    return nn.functional.binary_cross_entropy_with_logits(logits, correct[:, 1:][scored].to(logits)), logits.sigmoid()


def check(case):
    """Chances and gradients in float64, for weights under the lab's names and in its layout."""
    weights = {name: torch.tensor(each["data"]).double().view(each["shape"]) for name, each in case["weights"].items()}
    for each in weights.values():
        each.requires_grad_()
    theirs = {f"{name}.weight": weights[name] for name in ("item", "itemAnswer", "position")}
    for name in ("query", "key", "value", "merge", "widen", "narrow", "output"):
        theirs |= {f"{name}.weight": weights[name].T, f"{name}.bias": weights[f"{name}Bias"]}
    for name in ("attention", "forward"):
        theirs |= {f"{name}Norm.weight": weights[f"{name}Scale"], f"{name}Norm.bias": weights[f"{name}Shift"]}
    if case["decay"] is not None:
        inner, outer = weights["mixerInner"], weights["mixerOuter"]
        theirs |= {"mixer.0.weight": inner[:, :2], "mixer.0.bias": inner[:, 2], "mixer.2.weight": outer.T}
    window, width = weights["position"].shape
    model = Sakt(len(weights["item"]), window, width, case["heads"], 0, case["decay"])
    loss, chances = loss_and_chances(
        lambda *inputs: torch.func.functional_call(model, theirs, inputs, strict=True), *padded(case["windows"])
    )
    loss.backward()
    gradients = {name: each.grad.flatten().tolist() for name, each in weights.items()}
    return {"loss": loss.item(), "chances": chances.tolist(), "gradients": gradients}
