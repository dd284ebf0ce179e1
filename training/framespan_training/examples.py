"""Reads the examples that `src/training/encoder-crf/prepare.ts` writes, and puts them in order."""

import gzip
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NotRequired, TypedDict

from .recipe import Recipe, interleave


class Gold(TypedDict):
    frame: int
    units: list[int]
    arguments: list[list[int]]


class Candidate(TypedDict):
    tokens: list[int]
    units: list[int]
    features: list[list[float]]
    optional: bool
    gold: NotRequired[Gold]


class Example(TypedDict):
    pieces: list[int]
    cases: list[int]
    bounds: list[int]
    # FrameNet gives the first, and a treebank the second.
    candidates: NotRequired[list[Candidate]]
    tree: NotRequired[list[list[int]]]


def read_examples(folder: Path, part: str) -> list[Example]:
    with gzip.open(folder / f"{part}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def group_by_length(examples: Sequence[Example], pieces: int, chance: random.Random) -> list[list[Example]]:
    """Groups examples of about the same length, about `pieces` in each group, in a random order."""
    groups: list[list[Example]] = []
    for example in sorted(examples, key=lambda example: len(example["pieces"]) + 2 * chance.random()):
        if not groups or (len(groups[-1]) + 1) * len(example["pieces"]) > pieces:
            groups.append([])
        groups[-1].append(example)
    chance.shuffle(groups)
    return groups


def schedule(recipe: Recipe, folder: Path) -> list[list[Example]]:
    """The examples of every step of a run."""
    chance = random.Random(recipe.seed)
    return interleave(
        recipe.parts,
        lambda part: read_examples(folder, part),
        lambda epoch: group_by_length(epoch, recipe.pieces_per_batch, chance),
    )
