"""Reads the examples that `src/training/yang-mitchell/write-columns.ts` writes.

An example is a list of numbers under each of some names. A batch is those lists joined end to end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy
import torch
from torch import Tensor

TYPES = {".int32": "<i4", ".float32": "<f4"}


@dataclass(frozen=True)
class Batch:
    values: dict[str, Tensor]
    # [examples]: how many of the values each example has
    sizes: dict[str, Tensor]

    def __getitem__(self, name: str) -> Tensor:
        return self.values[name]

    def owners(self, name: str) -> Tensor:
        """The example that each value is from."""
        return torch.repeat_interleave(self.sizes[name])

    def places(self, name: str, within: str) -> Tensor:
        """Turns the values of `name`, which index each example's list `within`, into the batch's indices."""
        return self[name] + starts_of(self.sizes[within])[self.owners(name)]

    def padded(self, name: str) -> tuple[Tensor, Tensor]:
        """Gives the values padded to [examples, most values], and a mask of those that are not padding."""
        sizes = self.sizes[name]
        mask = torch.arange(max(int(sizes.max()), 1), device=sizes.device) < sizes[:, None]
        return self[name].new_zeros(mask.shape).masked_scatter(mask, self[name]), mask


def starts_of(sizes: Tensor) -> Tensor:
    return sizes.cumsum(0) - sizes


class Columns:
    def __init__(self, folder: Path) -> None:
        files = [path for path in sorted(folder.iterdir()) if path.suffix in TYPES]
        self.values = {path.stem: numpy.fromfile(path, TYPES[path.suffix]) for path in files}
        self.sizes = {
            path.stem: numpy.fromfile(path.with_suffix(".sizes"), "<i4").astype(numpy.int64) for path in files
        }
        self.ends = {name: sizes.cumsum() for name, sizes in self.sizes.items()}

    def __len__(self) -> int:
        return len(next(iter(self.sizes.values()), ()))

    def batch(self, examples: Sequence[int], device: torch.device) -> Batch:
        rows = numpy.array(examples)
        values, sizes = {}, {}
        for name, column in self.values.items():
            own = self.sizes[name][rows]
            places = numpy.repeat(self.ends[name][rows] - own.cumsum(), own) + numpy.arange(own.sum())
            taken = torch.as_tensor(column[places], device=device)
            values[name] = taken if taken.is_floating_point() else taken.long()
            sizes[name] = torch.as_tensor(own, device=device)
        return Batch(values, sizes)
