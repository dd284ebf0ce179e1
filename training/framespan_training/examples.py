"""The examples that `src/training/encoder-crf/prepare.ts` writes. `examples.ts` there explains each key."""

import gzip
import json
from pathlib import Path
from typing import NotRequired, TypedDict


class Gold(TypedDict):
    # Each is a role, its first token, and the token after its last.
    arguments: list[list[int]]
    unfinished: NotRequired[bool]


class GoldFrame(Gold):
    frame: int
    units: list[int]


class GoldRoleset(Gold):
    roleset: int


class Candidate(TypedDict):
    tokens: list[int]
    units: list[int]
    features: list[list[float]]
    optional: bool
    gold: NotRequired[GoldFrame]


class Predicate(TypedDict):
    tokens: list[int]
    rolesets: list[int]
    lasts: list[int]
    features: list[list[float]]
    optional: bool
    gold: NotRequired[GoldRoleset]


class Example(TypedDict):
    pieces: list[int]
    cases: list[int]
    bounds: list[int]
    candidates: NotRequired[list[Candidate]]
    tree: NotRequired[list[list[int]]]
    predicates: NotRequired[list[Predicate]]
    happened: NotRequired[list[tuple[int, float]]]
    mentions: NotRequired[list[list[int]]]
    hasAllMentions: NotRequired[bool]
    document: NotRequired[int]


def length_of(example: Example) -> int:
    """Its number of tokens."""
    return len(example["bounds"]) - 1


def read_examples(folder: Path, part: str) -> list[Example]:
    """A part whose corpus the run does not have is empty."""
    if not (folder / f"{part}.jsonl.gz").exists():
        return []
    with gzip.open(folder / f"{part}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
