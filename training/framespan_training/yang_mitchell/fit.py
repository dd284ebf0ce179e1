"""Fits the network that a folder's recipe names, and writes its weights and graphs there."""

import json
import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from torch import nn

from ..loop import Course, follow
from ..recipe import Part, interleave, stored_recipe
from .columns import Columns
from .frames import FrameNetwork
from .graphs import save_network
from .relational import RelationalNetwork
from .sequence import SequenceNetwork
from .vectors import static_vectors

DEV_BATCHES = 40

Network = SequenceNetwork | RelationalNetwork | FrameNetwork
Step = tuple[Columns, list[int]]


def fit_network(folder: Path, checkpoint_seconds: float) -> None:
    recipe = stored_recipe(folder)
    examples = folder / recipe["examples"]
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(recipe["seed"])
    torch.set_flush_denormal(True)
    chance = random.Random(recipe["seed"])
    network = _network_of(recipe, json.loads((examples / "labels.json").read_text(encoding="utf-8")))
    network.to(device)

    def read(part: str) -> list[tuple[Columns, int]]:
        columns = Columns(examples / part)
        return [(columns, row) for row in range(len(columns))]

    def steps_of(epoch: Sequence[tuple[Columns, int]]) -> list[Step]:
        columns, rows = epoch[0][0], [row for _, row in epoch]
        chance.shuffle(rows)
        lengths = columns.sizes["pieceCounts"].tolist()
        kind_of = lengths.__getitem__ if isinstance(network, SequenceNetwork) else lambda _: 0
        steps = [
            (columns, alike[start : start + recipe["batchSize"]])
            for _, group in groupby(sorted(rows, key=kind_of), kind_of)
            for alike in [list(group)]
            for start in range(0, len(alike), recipe["batchSize"])
        ]
        chance.shuffle(steps)
        return steps

    dev = steps_of(read("dev"))[:DEV_BATCHES]
    course = Course(
        network=network,
        optimisers=_optimisers(network, recipe),
        steps=interleave([Part(**part) for part in recipe["parts"]], read, steps_of),
        loss_of=lambda step: network.outcome(step[0].batch(step[1], device)).loss / recipe["batchSize"],
        size_of=lambda step: len(step[1]),
        unit="examples",
        dev_counts=lambda: [network.outcome(columns.batch(rows, device)).counts for columns, rows in dev],
    )
    follow(course, folder, checkpoint_seconds)
    save_network(network, folder / "network")


def _network_of(recipe: Any, labels: Any) -> Network:
    words = static_vectors(recipe["encoder"], recipe["wordWidth"])
    if recipe["network"] == "sequence":
        return SequenceNetwork(words, labels["roleNames"])
    if recipe["network"] == "relational":
        return RelationalNetwork(words, labels["roleNames"], labels["symbolCount"], recipe["distillation"])
    return FrameNetwork(words, labels["unitFrames"], labels["frameCount"], labels["symbolCount"])


def _optimisers(network: Network, recipe: Any) -> list[torch.optim.Optimizer]:
    tables = [each.weight for each in network.modules() if isinstance(each, nn.Embedding) and each.sparse]
    others = [each for each in network.parameters() if not any(each is table for table in tables)]
    return [
        torch.optim.SparseAdam([{"params": tables, "peak": recipe["tableRate"]}], betas=(0.9, 0.99)),
        torch.optim.Adam([{"params": others, "peak": recipe["rate"]}], betas=(0.9, 0.99), fused=True),
    ]
