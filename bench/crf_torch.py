"""The peer of `framespan bench --python`: token marginals and Viterbi by pytorch-crf, on one thread.

Usage: crf_torch.py TABLES.jsonl RESULTS.json SECONDS
"""

import json
import math
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import torch
from torchcrf import CRF  # type: ignore[import-untyped]

BATCH_SIZE = 64

# -Infinity would make the gradients NaN.
FORBIDDEN = -1e4


class Table(TypedDict):
    length: int
    roleCount: int
    emissions: list[float]
    transitions: list[float]


@dataclass
class Batch:
    crf: CRF
    places: list[int]
    """The line of each row's table."""
    copies: int
    """How often each table of this CRF is repeated, so that even a rare number of roles fills a batch."""
    emissions: torch.Tensor  # [tokens, rows, labels]
    mask: torch.Tensor  # [tokens, rows]


def crf_of(table: Table) -> CRF:
    """Label 2r + 2 is the I of role r, and may follow only that role's B or I."""
    labels = 2 * table["roleCount"] + 1
    label = torch.arange(labels)
    role = (label + 1) // 2
    inside = (label > 0) & (label % 2 == 0)
    barred = inside[None, :] & (role[:, None] != role[None, :])
    crf = CRF(labels).requires_grad_(False)
    crf.transitions.copy_(torch.tensor(table["transitions"]).view(labels, -1).masked_fill(barred, FORBIDDEN))
    crf.start_transitions.copy_(inside * FORBIDDEN)
    crf.end_transitions.zero_()
    return crf


def batches_of(tables: list[Table]) -> list[Batch]:
    """A batch shares its transitions, and holds tables of neighbouring lengths."""
    groups: dict[tuple[float, ...], list[int]] = defaultdict(list)
    for place, table in enumerate(tables):
        groups[tuple(table["transitions"])].append(place)
    emissions = [torch.tensor(table["emissions"]).view(table["length"], -1) for table in tables]
    batches = []
    for group in groups.values():
        crf = crf_of(tables[group[0]])
        copies = math.ceil(BATCH_SIZE / len(group))
        rows = sorted(group * copies, key=lambda place: tables[place]["length"])
        size = math.ceil(len(rows) / (len(rows) // BATCH_SIZE))
        for first in range(0, len(rows), size):
            places = rows[first : first + size]
            padded = torch.nn.utils.rnn.pad_sequence([emissions[place] for place in places])
            lengths = torch.tensor([tables[place]["length"] for place in places])
            batches.append(Batch(crf, places, copies, padded, torch.arange(len(padded))[:, None] < lengths))
    return batches


def marginals(batch: Batch) -> torch.Tensor:
    """The gradient of log Z. The public likelihood would also score a gold path, which is not asked for."""
    emissions = batch.emissions.detach().requires_grad_()
    return torch.autograd.grad(batch.crf._compute_normalizer(emissions, batch.mask).sum(), emissions)[0]


def viterbi(batch: Batch) -> list[list[int]]:
    with torch.inference_mode():
        paths: list[list[int]] = batch.crf.decode(batch.emissions, batch.mask)
    return paths


def time_passes(batches: list[Batch], task: Callable[[Batch], object], seconds: float) -> float:
    """The seconds that the median pass takes for one copy of each table."""
    passes: list[float] = []
    deadline = time.perf_counter() + seconds
    while not passes or time.perf_counter() < deadline:
        passes.append(0)
        for batch in batches:
            start = time.perf_counter()
            task(batch)
            passes[-1] += (time.perf_counter() - start) / batch.copies
    return statistics.median(passes)


def main(table_file: str, result_file: str, seconds: str) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    tables: list[Table] = [json.loads(line) for line in Path(table_file).read_text().splitlines()]
    batches = batches_of(tables)

    # Collecting the answers is also the warm-up.
    probabilities: list[object] = [None] * len(tables)
    paths: list[object] = [None] * len(tables)
    for batch in batches:
        gradient, best = marginals(batch), viterbi(batch)
        for place, row in {place: row for row, place in enumerate(batch.places)}.items():
            probabilities[place] = gradient[: tables[place]["length"], row].flatten().tolist()
            paths[place] = best[row]

    def result(task: Callable[[Batch], object], answers: list[object]) -> dict[str, object]:
        microseconds = 1e6 * time_passes(batches, task, float(seconds)) / len(tables)
        return {"microseconds": microseconds, "answers": answers}

    results = {"marginals": result(marginals, probabilities), "viterbi": result(viterbi, paths)}
    Path(result_file).write_text(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
