"""The training loop. On a CPU, a run that is killed and started again ends where an unbroken one does."""

import gc
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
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
    # The batches of one step run on a thread each. Two gradients give the same sum in either order.
    batches_per_step: int = 1
    # A checkpoint of another stage is not resumed.
    stage: int = 1


def follow(course: Course[Batch], folder: Path, checkpoint_seconds: float) -> None:
    """Takes the steps, from the folder's checkpoint if there is one."""
    together, checkpoint = course.batches_per_step, folder / CHECKPOINT_FILE
    steps = [course.steps[start : start + together] for start in range(0, len(course.steps), together)]
    done = _restore(course, checkpoint) if checkpoint.exists() else 0
    dev_steps = {len(steps) * (index + 1) // DEV_REPORTS for index in range(DEV_REPORTS)}
    progress = Progress(len(steps), done, course.unit)
    saved_at = time.monotonic()
    course.network.train()
    # The examples stay to the end. Python's collector would otherwise go through them all, again and again.
    gc.freeze()
    torch.set_num_threads(max(1, torch.get_num_threads() // together))
    with ThreadPoolExecutor(together, initializer=torch.set_flush_denormal, initargs=(True,)) as threads:
        for step, batches in enumerate(steps[done:], done + 1):
            loss = sum(threads.map(partial(_add_gradient, course), batches))
            _update(course, step / (len(steps) + 1))
            progress.add(step, loss, sum(map(course.size_of, batches)))
            if step in dev_steps:
                report(f"Rough scores on dev: {_measure(course)}")
            if time.monotonic() - saved_at >= checkpoint_seconds or step == len(steps):
                _save(course, step, checkpoint)
                saved_at = time.monotonic()


def _add_gradient(course: Course[Batch], batch: Batch) -> float:
    loss = course.loss_of(batch)
    torch.autograd.backward(loss)
    return loss.item()


def _update(course: Course[Batch], share: float) -> None:
    """The rates rise over the first steps, and then fall to 0. `share` is how much of the course is done."""
    gradients = (parameter.grad for parameter in course.network.parameters())
    dense = [gradient for gradient in gradients if gradient is not None and not gradient.is_sparse]
    norm = nn.utils.get_total_norm(dense, error_if_nonfinite=True)
    if norm > MAX_GRADIENT_NORM:
        for gradient in dense:
            gradient.mul_(MAX_GRADIENT_NORM / norm)
    for optimiser in course.optimisers:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE))
        optimiser.step()
        optimiser.zero_grad()


def _save(course: Course[Batch], step: int, path: Path) -> None:
    state = {
        "network": course.network.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in course.optimisers],
        "random": torch.get_rng_state(),
    }
    torch.save(state | {"step": step, "stage": course.stage}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _restore(course: Course[Batch], path: Path) -> int:
    saved = torch.load(path, map_location="cpu")
    if saved["stage"] != course.stage:
        return 0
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
        f"{name} {200 * right / (guessed + gold):.1f}"
        for name, (right, guessed, gold) in totals.items()
        if gold
    )
