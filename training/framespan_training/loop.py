"""The training loop. On a CPU, a run that is killed and started again ends where an unbroken one does."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from .progress import Progress, report

CHECKPOINT_FILE = "checkpoint.pt"
WARM_UP_SHARE = 0.04
MAX_GRADIENT_NORM = 5.0
DEV_REPORTS = 5

Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Course(Generic[Batch]):
    """All that a network is to learn, and how."""

    network: nn.Module
    # Each of their groups has its "peak" learning rate.
    optimisers: Sequence[torch.optim.Optimizer]
    steps: Sequence[Batch]
    loss_of: Callable[[Batch], Tensor]
    # How many of `unit` a batch has, for the reported rate.
    size_of: Callable[[Batch], int]
    unit: str
    # For each measure on dev: right, predicted and gold.
    dev_counts: Callable[[], Sequence[dict[str, Tensor]]]


def follow(course: Course[Batch], folder: Path, checkpoint_seconds: float) -> None:
    """Takes the steps, from the folder's checkpoint if there is one."""
    steps, checkpoint = course.steps, folder / CHECKPOINT_FILE
    done = _restore(course, checkpoint) if checkpoint.exists() else 0
    dev_steps = {len(steps) * (index + 1) // DEV_REPORTS for index in range(DEV_REPORTS)}
    progress = Progress(len(steps), done, course.unit)
    parameters = list(course.network.parameters())
    saved_at = time.monotonic()
    course.network.train()
    for step, batch in enumerate(steps[done:], done + 1):
        share = step / (len(steps) + 1)
        loss = course.loss_of(batch)
        torch.autograd.backward(loss)
        dense = [each for each in parameters if each.grad is not None and not each.grad.is_sparse]
        nn.utils.clip_grad_norm_(dense, MAX_GRADIENT_NORM, error_if_nonfinite=True)
        for optimiser in course.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE))
            optimiser.step()
            optimiser.zero_grad()
        progress.add(step, loss.item(), course.size_of(batch))
        if step in dev_steps:
            report(f"Rough scores on dev: {_measure(course)}")
        if time.monotonic() - saved_at >= checkpoint_seconds or step == len(steps):
            _save(course, step, checkpoint)
            saved_at = time.monotonic()


def _save(course: Course[Batch], step: int, path: Path) -> None:
    state = {
        "network": course.network.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in course.optimisers],
        "random": torch.get_rng_state(),
    }
    torch.save(state | {"step": step}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _restore(course: Course[Batch], path: Path) -> int:
    saved = torch.load(path, map_location="cpu")
    course.network.load_state_dict(saved["network"])
    for optimiser, state in zip(course.optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    torch.set_rng_state(saved["random"])
    report(f"Resuming after step {saved['step']}.")
    return int(saved["step"])


@torch.no_grad()
def _measure(course: Course[Batch]) -> str:
    course.network.eval()
    totals: dict[str, Tensor] = {}
    for counts in course.dev_counts():
        for name, own in counts.items():
            totals[name] = totals.get(name, 0) + own
    course.network.train()
    return ", ".join(
        f"{name} {200 * right / (guessed + gold):.1f}" for name, (right, guessed, gold) in totals.items()
    )
