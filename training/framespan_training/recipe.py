"""The choices of one training run, as `framespan train` writes them beside the examples."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

Item = TypeVar("Item")
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Part:
    """One file of examples. Its batches are spread evenly over a stage from `start` to `end`."""

    examples: str
    # A fraction of an epoch is the beginning of what is read.
    epochs: float
    start: float
    end: float


@dataclass(frozen=True)
class Recipe:
    """One stage of a run."""

    # From 1.
    stage: int
    # How many of the stages after the first share an epoch of exemplars.
    stages_per_epoch: int
    # A late stage leaves the encoder's lower half as it is, which is a quarter quicker. It ends halfway
    # between the weights that it began with and those that it reached, which evens out their noise.
    is_late: bool
    encoder: str
    seed: int
    # The weight of the teacher in Equation 6.
    distillation: float
    pieces_per_batch: int
    # The peak learning rates.
    encoder_rate: float
    head_rate: float
    parts: list[Part]


def interleave(
    parts: Sequence[Part],
    read: Callable[[str], Sequence[Item]],
    batches_of: Callable[[Sequence[Item]], list[Batch]],
) -> list[Batch]:
    """The batches of all epochs of all parts, in the order of the run."""
    timed: list[tuple[float, Batch]] = []
    for part in parts:
        examples = read(part.examples)
        whole, fraction = divmod(part.epochs, 1)
        epochs = [examples[: math.ceil(fraction * len(examples))], *[examples] * int(whole)]
        batches = [batch for epoch in epochs if epoch for batch in batches_of(epoch)]
        timed += [
            (part.start + (part.end - part.start) * index / len(batches), batch)
            for index, batch in enumerate(batches)
        ]
    return [batch for _, batch in sorted(timed, key=lambda entry: entry[0])]


def stored_recipe(folder: Path) -> Any:
    return json.loads((folder / "recipe.json").read_text(encoding="utf-8"))


def stage_bundle(folder: Path, stage: int) -> Path:
    return folder / f"stage-{stage}"


def read_recipe(folder: Path) -> Recipe:
    """The recipe of the first stage whose bundle the folder does not have yet."""
    stored = stored_recipe(folder)
    stage = next(each for each in count(stored["firstStage"]) if not stage_bundle(folder, each).exists())
    rate_share = stored["stageDecay"] ** (stage - 1)
    return Recipe(
        stage=stage,
        stages_per_epoch=stored["stagesPerEpoch"],
        is_late=stage >= stored["firstLateStage"],
        encoder=stored["encoder"],
        seed=1000 * stored["seed"] + stage,
        distillation=stored["distillation"],
        pieces_per_batch=stored["piecesPerBatch"],
        encoder_rate=rate_share * stored["encoderRate"],
        head_rate=rate_share * stored["headRate"],
        parts=[Part(**part | {"epochs": part["epochs"][stage - 1]}) for part in stored["parts"]],
    )
