"""Cross-validates the plain PyTorch model on the windows and settings that stdin holds, and prints seconds and AUC."""

import json
import sys
import time
from copy import deepcopy

import torch
from sakt import Sakt, loss_and_chances, padded

case = json.load(sys.stdin)
settings = case["settings"]
torch.set_num_threads(1)
torch.manual_seed(settings["seed"])


def batches(windows, order):
    return ([column[part] for column in windows] for part in order.split(settings["batchSize"]))


@torch.no_grad()
def loss_and_auc(model, windows):
    model.eval()
    chances = torch.cat(
        [loss_and_chances(model, *batch)[1] for batch in batches(windows, torch.arange(len(windows[0])))]
    )
    right = windows[1][:, 1:][windows[3]].bool()
    below = torch.searchsorted(chances[~right].sort().values, chances[right])
    return torch.nn.functional.binary_cross_entropy(chances, right.float()), below.float().mean() / (~right).sum()


def run(fold):
    training, validation, test = (
        padded([window for student in fold[part] for window in case["windows"][student]])
        for part in ("training", "validation", "test")
    )
    shape = (settings[name] for name in ("window", "width", "heads", "dropout"))
    model = Sakt(case["items"], *shape, settings["decay"] if case["model"] == "sakt-mi" else None)
    optimizer = torch.optim.Adam(model.parameters(), settings["learningRate"], betas=(0.9, 0.99), fused=True)
    least, best = torch.inf, None
    for _ in range(settings["epochs"]):
        model.train()
        for batch in batches(training, torch.randperm(len(training[0]))):
            optimizer.zero_grad()
            loss_and_chances(model, *batch)[0].backward()
            optimizer.step()
        if (loss := loss_and_auc(model, validation)[0]) < least:
            least, best = loss, deepcopy(model.state_dict())
    model.load_state_dict(best)
    return loss_and_auc(model, test)[1].item()


# Its first use imports much of PyTorch, which is not to be timed.
torch.optim.Adam([torch.zeros(1, requires_grad=True)])
start = time.perf_counter()
aucs = [run(fold) for fold in case["folds"]]
print(json.dumps({"seconds": time.perf_counter() - start, "auc": sum(aucs) / len(aucs)}))
