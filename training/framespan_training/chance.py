"""Random numbers for one batch.

The batches of a step run on threads of their own, so each draws from its own generator. PyTorch's is shared,
which would make a run depend on how the threads take turns.
"""

import threading

import numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

_local = threading.local()


def seed_this_thread(*seed: int) -> None:
    _local.generator = numpy.random.default_rng(seed)


def generator() -> numpy.random.Generator:
    own: numpy.random.Generator = _local.generator
    return own


def uniform(*shape: int) -> Tensor:
    """Numbers from 0 up to 1, on PyTorch's default device."""
    return torch.as_tensor(generator().random(shape, dtype=numpy.float32))


class Dropout(nn.Module):
    """As `nn.Dropout`. On a CPU it draws one byte for each value, which is several times faster."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.dropped_bytes = round(256 * share)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or values.is_cuda:
            return functional.dropout(values, self.dropped_bytes / 256, self.training)
        draws = generator().bit_generator.random_raw(values.numel() // 8 + 1).view(numpy.uint8)
        kept = torch.from_numpy((draws[: values.numel()] >= self.dropped_bytes).view(numpy.uint8))
        return values * kept.view(values.shape).to(values.dtype).mul_(256 / (256 - self.dropped_bytes))
