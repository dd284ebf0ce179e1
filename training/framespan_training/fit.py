"""Fits one stage of the default model: all heads and the encoder together, on one schedule."""

import random
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import torch
from torch import Tensor

from .chance import seed_this_thread
from .examples import Example, read_examples
from .labels import Labels
from .loop import Course, follow
from .losses import Outcome
from .network import Network
from .noise import Noise
from .objective import Objective
from .recipe import Recipe
from .schedule import batches_of, schedule

# Each encoder layer learns at this share of the rate of the one above it.
LAYER_DECAY = 0.9
# A trait's vector is seldom in a batch, and a few single numbers have far to go. These take longer steps.
QUICK_PARAMETERS = (".traits", ".transitions", ".layer_mix")
QUICK_RATE_FACTOR = 3
# The heads' operations are too small to share among cores, so whole batches run side by side.
BATCHES_PER_STEP = 2
DEV_PARTS = ("dev", "exemplars-dev", "treebank-dev", "gum-dev")
DEV_BATCHES = 20


def fit(network: Network, labels: Labels, recipe: Recipe, folder: Path, checkpoint_seconds: float) -> None:
    """Follows the recipe, from the folder's checkpoint if it is of this stage."""
    device = network.frames.base.device
    noise = Noise((folder / "vocabulary.txt").read_text(encoding="utf-8").splitlines())

    def outcome_of(examples: Sequence[Example]) -> Outcome:
        # A default device slows every operation a little, and the CPU is the default already.
        with device if device.type == "cuda" else nullcontext():
            return Objective(network, labels, recipe.distillation).outcome(examples)

    def loss_of(batch: tuple[int, list[Example]]) -> Tensor:
        seed_this_thread(recipe.seed, batch[0])
        return outcome_of(noise(batch[1])).loss / BATCHES_PER_STEP

    dev = [
        (part, examples)
        for part in DEV_PARTS
        for examples in batches_of(read_examples(folder, part), 640, random.Random(0))[:DEV_BATCHES]
    ]
    course = Course(
        network=network,
        optimisers=[_optimiser(network, recipe)],
        steps=list(enumerate(schedule(recipe, folder))),
        loss_of=loss_of,
        size_of=lambda batch: sum(len(example["pieces"]) for example in batch[1]),
        unit="pieces",
        dev_counts=lambda: [
            {f"{part}: {name}": counts for name, counts in outcome_of(examples).counts.items()}
            for part, examples in dev
        ],
        batches_per_step=BATCHES_PER_STEP,
        stage=recipe.stage,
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
