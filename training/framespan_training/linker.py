"""Fits the linker, which chooses the chain that a pronoun or a description joins, on frozen mention vectors.

`src/references/linker.ts` runs the same network.
"""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .crf import IMPOSSIBLE
from .progress import report
from .sizes import MENTION_WIDTH

HIDDEN_WIDTH = 48
LIKENESS_WIDTH = 12
EPOCHS = 8
EXAMPLES_PER_BATCH = 64
RATE = 4e-3
MIN_FEATURE_COUNT = 5
# The encoder has learnt these very documents, so their vectors are better than those of new text.
VECTOR_DROPOUT = 0.3
HIDDEN_DROPOUT = 0.15


@dataclass(frozen=True)
class Choices:
    """A batch of decisions. Each has a row for starting a new chain, and then one for each candidate."""

    # For each row: its decision, and its place in that.
    owners: Tensor
    places: Tensor
    # [rows, 3]: the vectors of the anaphor, the nearest mention and the main one. Vector 0 is all zeros.
    mentions: Tensor
    # [rows, features], padded with 0.
    features: Tensor
    right: Tensor


class Linker(nn.Module):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.projection = nn.Parameter(
            0.03 * torch.randn(MENTION_WIDTH, 3 * HIDDEN_WIDTH + 2 * LIKENESS_WIDTH)
        )
        self.likeness = nn.Parameter(0.1 * torch.randn(LIKENESS_WIDTH, HIDDEN_WIDTH))
        self.features = nn.Parameter(0.1 * torch.randn(feature_count + 1, HIDDEN_WIDTH + 1))
        self.output = nn.Parameter(0.1 * torch.randn(HIDDEN_WIDTH))

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        """Scores each row, from its [3, MENTION_WIDTH] vectors and its features."""
        anaphor, nearest, main = functional.dropout(vectors, VECTOR_DROPOUT, self.training).unbind(1)
        weights = torch.split(self.projection, [HIDDEN_WIDTH] * 3 + [LIKENESS_WIDTH] * 2, 1)
        summed = functional.embedding_bag(features, self.features, mode="sum", padding_idx=0)
        hidden = (
            anaphor @ weights[0]
            + nearest @ weights[1]
            + main @ weights[2]
            + ((anaphor @ weights[3]) * (main @ weights[4])) @ self.likeness
            + summed[:, :-1]
        )
        return functional.dropout(hidden.relu(), HIDDEN_DROPOUT, self.training) @ self.output + summed[:, -1]


def fit_linker(folder: Path) -> None:
    stored = json.loads((folder / "link-examples.json").read_text(encoding="utf-8"))
    examples = stored["examples"]
    torch.manual_seed(1)
    torch.set_num_threads(1)
    vectors = torch.tensor([[0] * MENTION_WIDTH, *stored["vectors"]]) / stored["scale"]
    # The network learns on vectors of about unit spread. The factor is then folded into its weights.
    spread = float(vectors.std()) or 1.0
    counts = Counter(name for example in examples for row in example["features"] for name in row)
    names = sorted(name for name, count in counts.items() if count >= MIN_FEATURE_COUNT)
    numbers = {name: place + 1 for place, name in enumerate(names)}
    order = torch.randperm(len(examples)).tolist()
    batches = [
        _choices_of([examples[place] for place in order[start : start + EXAMPLES_PER_BATCH]], numbers)
        for start in range(0, len(order), EXAMPLES_PER_BATCH)
    ]

    linker = Linker(len(names))
    optimiser = torch.optim.AdamW(linker.parameters(), RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * len(batches))
    for _ in range(EPOCHS):
        for place in torch.randperm(len(batches)).tolist():
            batch = batches[place]
            torch.autograd.backward(_loss(linker(vectors[batch.mentions] / spread, batch.features), batch))
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    report(f"Fitted the linker on {len(examples):,} decisions.")
    weights = {
        "projection": _rounded(linker.projection / spread),
        "likeness": _rounded(linker.likeness),
        "features": dict(zip(names, _rounded(linker.features[1:]), strict=True)),
        "output": _rounded(linker.output),
    }
    (folder / "linker.json").write_text(json.dumps(weights), encoding="utf-8")


def _choices_of(examples: list[Any], numbers: dict[str, int]) -> Choices:
    rows = [
        (owner, place, [example["anaphor"] + 1, nearest + 1, main + 1], names, right)
        for owner, example in enumerate(examples)
        for place, (nearest, main, names, right) in enumerate(
            zip(
                [-1, *example["nearest"]],
                [-1, *example["main"]],
                example["features"],
                example["right"],
                strict=True,
            )
        )
    ]
    owners, places, mentions, features, right = zip(*rows, strict=True)
    width = max(map(len, features))
    padded = [[numbers.get(name, 0) for name in row] + [0] * (width - len(row)) for row in features]
    return Choices(*(torch.tensor(column) for column in (owners, places, mentions, padded, right)))


def _loss(scores: Tensor, batch: Choices) -> Tensor:
    """The negative log of the probability that each decision gives to all of its right choices together."""
    shape = (int(batch.owners.max()) + 1, int(batch.places.max()) + 1)

    def total(values: Tensor) -> Tensor:
        return torch.full(shape, IMPOSSIBLE).index_put((batch.owners, batch.places), values).logsumexp(1)

    return (total(scores) - total(scores.masked_fill(~batch.right, IMPOSSIBLE))).mean()


def _rounded(weights: Tensor) -> Any:
    return weights.detach().double().round(decimals=4).tolist()
