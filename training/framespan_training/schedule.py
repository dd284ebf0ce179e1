"""Cuts examples into batches, and puts the batches of a stage in order."""

import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from .examples import Example, read_examples
from .recipe import Recipe, interleave

# Sentences go through the encoder together only while the shortest is this share of the longest.
MIN_LENGTH_RATIO = 0.55


def schedule(recipe: Recipe, folder: Path) -> list[list[Example]]:
    chance = random.Random(recipe.seed)
    return interleave(
        recipe.parts,
        lambda part: in_order_for(recipe.stage, recipe.stages_per_epoch, read_examples(folder, part)),
        lambda epoch: batches_of(epoch, recipe.pieces_per_batch, chance),
    )


def in_order_for(stage: int, stages_per_epoch: int, examples: Sequence[Example]) -> Sequence[Example]:
    """The examples in the order from whose front a stage takes its fraction of an epoch.

    The first stage keeps the file's order, which is broadest first. The stages that share a later epoch take
    turns at one random order, in which a document stays whole.
    """
    if stage == 1:
        return examples
    epoch, turn = divmod(stage - 2, stages_per_epoch)
    runs = groupby(examples, key=lambda example: example.get("document", id(example)))
    documents = [list(sentences) for _, sentences in runs]
    random.Random(epoch).shuffle(documents)
    shuffled = [example for document in documents for example in document]
    start = len(shuffled) * turn // stages_per_epoch
    return shuffled[start:] + shuffled[:start]


def batches_of(examples: Sequence[Example], pieces: int, chance: random.Random) -> list[list[Example]]:
    """Batches of about `pieces` word pieces each, in a random order."""
    cut = _passages if examples and "document" in examples[0] else _by_length
    batches = cut(examples, pieces, chance)
    chance.shuffle(batches)
    return batches


def _by_length(examples: Sequence[Example], pieces: int, chance: random.Random) -> list[list[Example]]:
    batches: list[list[Example]] = []
    for example in sorted(examples, key=lambda example: len(example["pieces"]) + 2 * chance.random()):
        if not batches or (len(batches[-1]) + 1) * len(example["pieces"]) > pieces:
            batches.append([])
        batches[-1].append(example)
    return batches


def _passages(examples: Sequence[Example], pieces: int, chance: random.Random) -> list[list[Example]]:
    """Coreference is learnt within a batch, so each is a run of sentences. The cuts differ in each epoch."""
    batches: list[list[Example]] = []
    room = 0.0
    for example in examples:
        if room <= 0 or example["document"] != batches[-1][-1]["document"]:
            batches.append([])
            room = pieces * chance.uniform(0.7, 1)
        batches[-1].append(example)
        room -= len(example["pieces"])
    return batches


def groups_of_like_length(examples: Sequence[Example]) -> list[list[int]]:
    """The places of a batch's examples, in groups that need little padding."""
    sizes = [len(example["pieces"]) for example in examples]
    groups: list[list[int]] = []
    for place in sorted(range(len(sizes)), key=lambda place: -sizes[place]):
        if not groups or sizes[place] + 4 < MIN_LENGTH_RATIO * sizes[groups[-1][0]]:
            groups.append([])
        groups[-1].append(place)
    return groups
