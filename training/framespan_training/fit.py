"""Fits the default model: all heads and the encoder together, on one schedule."""

import random
from pathlib import Path

import torch
from torch import Tensor

from .examples import group_by_length, read_examples, schedule
from .labels import Labels
from .loop import Course, follow
from .losses import outcome_of
from .network import Network
from .recipe import Recipe

# Each encoder layer learns at this share of the rate of the one above it.
LAYER_DECAY = 0.9
# A trait's vector is seldom in a batch, and a few single numbers have far to go. These take longer steps.
QUICK_PARAMETERS = (".traits", ".transitions", ".layer_mix")
QUICK_RATE_FACTOR = 3
DEV_SENTENCES = 400


def fit(network: Network, labels: Labels, recipe: Recipe, folder: Path, checkpoint_seconds: float) -> None:
    """Follows the recipe, from the folder's checkpoint if there is one."""
    chance = random.Random(0)
    dev = [
        group
        for part in ("dev", "treebank-dev")
        for examples in [read_examples(folder, part)]
        for group in group_by_length(chance.sample(examples, min(len(examples), DEV_SENTENCES)), 512, chance)
    ]
    course = Course(
        network=network,
        optimisers=[_optimiser(network, recipe)],
        steps=schedule(recipe, folder),
        loss_of=lambda examples: outcome_of(network, labels, examples, recipe.distillation).loss,
        size_of=lambda examples: sum(len(example["pieces"]) for example in examples),
        unit="pieces",
        dev_counts=lambda: [outcome_of(network, labels, group, 0).counts for group in dev],
    )
    follow(course, folder, checkpoint_seconds)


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
