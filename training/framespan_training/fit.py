"""The training loop. On a CPU, a run that is killed and started again ends where an unbroken one does."""

import random
import time
from pathlib import Path

import torch
from torch import Tensor

from .examples import Example, group_by_length, read_examples, schedule
from .labels import Labels
from .losses import outcome_of
from .network import Network
from .progress import Progress, report
from .recipe import Recipe

CHECKPOINT_FILE = "checkpoint.pt"
WARM_UP_SHARE = 0.04
# Each encoder layer learns at this share of the rate of the one above it.
LAYER_DECAY = 0.9
# A trait's vector is seldom in a batch, and a few single numbers have far to go. These take longer steps.
QUICK_PARAMETERS = (".traits", ".transitions", ".layer_mix")
QUICK_RATE_FACTOR = 3
MAX_GRADIENT_NORM = 5.0
DEV_REPORTS = 5
DEV_SENTENCES = 400


def fit(network: Network, labels: Labels, recipe: Recipe, folder: Path, checkpoint_seconds: float) -> None:
    """Follows the recipe, from the folder's checkpoint if there is one."""
    optimiser = _optimiser(network, recipe)
    checkpoint = folder / CHECKPOINT_FILE
    done = _restore(network, optimiser, checkpoint) if checkpoint.exists() else 0
    steps = schedule(recipe, folder)
    dev = [read_examples(folder, part) for part in ("dev", "treebank-dev")]
    dev_steps = {len(steps) * (index + 1) // DEV_REPORTS for index in range(DEV_REPORTS)}
    progress = Progress(len(steps), done)
    saved_at = time.monotonic()
    for step, examples in enumerate(steps[done:], done + 1):
        share = step / (len(steps) + 1)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE))
        loss = outcome_of(network.train(), labels, examples, recipe.distillation).loss
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM, error_if_nonfinite=True)
        optimiser.step()
        progress.add(step, loss.item(), sum(len(example["pieces"]) for example in examples))
        if step in dev_steps:
            report(f"Rough scores on dev: {_measure(network, labels, dev)}")
        if time.monotonic() - saved_at >= checkpoint_seconds or step == len(steps):
            _save(network, optimiser, step, checkpoint)
            saved_at = time.monotonic()


def _save(network: Network, optimiser: torch.optim.Optimizer, step: int, path: Path) -> None:
    state = {
        "network": network.state_dict(),
        "optimiser": optimiser.state_dict(),
        "random": torch.get_rng_state(),
    }
    torch.save(state | {"step": step}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _restore(network: Network, optimiser: torch.optim.Optimizer, path: Path) -> int:
    saved = torch.load(path, map_location="cpu")
    network.load_state_dict(saved["network"])
    optimiser.load_state_dict(saved["optimiser"])
    torch.set_rng_state(saved["random"])
    report(f"Resuming after step {saved['step']}.")
    return int(saved["step"])


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    def rate_of(name: str) -> float:
        if name.startswith("encoder.layers."):
            return recipe.encoder_rate * LAYER_DECAY ** (
                len(network.encoder.layers) - 1 - int(name.split(".")[2])
            )
        if name.startswith("encoder.") or name.endswith(".map"):
            return recipe.encoder_rate
        return recipe.head_rate * (QUICK_RATE_FACTOR if name.endswith(QUICK_PARAMETERS) else 1)

    by_rate: dict[float, list[Tensor]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            by_rate.setdefault(rate_of(name), []).append(parameter)
    groups = [{"params": parameters, "peak": rate} for rate, parameters in by_rate.items()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, weight_decay=0.01, fused=True)


@torch.no_grad()
def _measure(network: Network, labels: Labels, parts: list[list[Example]]) -> str:
    chance = random.Random(0)
    totals: dict[str, Tensor] = {}
    for examples in parts:
        for group in group_by_length(chance.sample(examples, min(len(examples), DEV_SENTENCES)), 512, chance):
            for name, counts in outcome_of(network.eval(), labels, group, 0).counts.items():
                totals[name] = totals.get(name, 0) + counts
    return ", ".join(
        f"{name} {200 * right / (guessed + gold):.1f}" for name, (right, guessed, gold) in totals.items()
    )
