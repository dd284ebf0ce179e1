"""The choices of one training run, as `framespan train` writes them beside the examples."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Part:
    """One file of examples. Its batches are spread evenly over the run from `start` to `end`."""

    examples: str
    # A fraction of an epoch is the beginning of the file.
    epochs: float
    start: float
    end: float


@dataclass(frozen=True)
class Recipe:
    encoder: str
    seed: int
    # The weight of the teacher in Equation 6.
    distillation: float
    pieces_per_batch: int
    # The peak learning rates.
    encoder_rate: float
    head_rate: float
    parts: list[Part]


def read_recipe(folder: Path) -> Recipe:
    stored = json.loads((folder / "recipe.json").read_text(encoding="utf-8"))
    return Recipe(
        encoder=stored["encoder"],
        seed=stored["seed"],
        distillation=stored["distillation"],
        pieces_per_batch=stored["piecesPerBatch"],
        encoder_rate=stored["encoderRate"],
        head_rate=stored["headRate"],
        parts=[Part(**part) for part in stored["parts"]],
    )
