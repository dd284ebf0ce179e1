"""Examples as padded tensors, on PyTorch's default device."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from .examples import Candidate, Example, Predicate, length_of
from .labels import Labels


@dataclass(frozen=True)
class TextBatch:
    # [sentences, pieces]
    pieces: Tensor
    cases: Tensor
    mask: Tensor
    # [sentences, tokens]: each token's first and last piece
    first_pieces: Tensor
    last_pieces: Tensor
    # [sentences]
    lengths: Tensor


@dataclass(frozen=True)
class UnitChoices:
    """Candidates, each of which chooses among its lexical units (or rolesets) and being no target."""

    # [candidates]: whether it might have been no target
    optional: Tensor
    # [units]: whose each is, its place there, and whether it is right
    owners: Tensor
    places: Tensor
    right: Tensor
    # [targets]: the candidates that are targets, and the frame (or roleset) of each
    targets: Tensor
    frames: Tensor


@dataclass(frozen=True)
class CandidateBatch(UnitChoices):
    # [candidates]
    sentences: Tensor
    firsts: Tensor
    lasts: Tensor
    # [units]
    units: Tensor
    features: Tensor


class Instance(NamedTuple):
    """A target or a predicate whose arguments are known. `Network` numbers rolesets after frames."""

    sentence: int
    tokens: list[int]
    frame: int
    roles: Sequence[int]
    # Each is a place in `roles`, a start and an end.
    arguments: list[list[int]]


@dataclass(frozen=True)
class InstanceBatch:
    # [instances]
    sentences: Tensor
    firsts: Tensor
    lasts: Tensor
    lengths: Tensor
    frames: Tensor
    # [instances, tokens]
    marks: Tensor
    labels: Tensor
    # [instances, roles]
    roles: Tensor
    role_mask: Tensor
    # [arguments, 4]: instance, role, first token, last token
    arguments: Tensor


def vector(values: Sequence[int]) -> Tensor:
    return torch.tensor(values, dtype=torch.long)


def table(rows: Sequence[Sequence[int]], width: int = 1) -> Tensor:
    width = max([width, *map(len, rows)])
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], dtype=torch.long).view(-1, width)


def text_batch(examples: Sequence[Example]) -> TextBatch:
    return TextBatch(
        pieces=table([example["pieces"] for example in examples]),
        cases=table([example["cases"] for example in examples]),
        mask=table([[1] * len(example["pieces"]) for example in examples]).float(),
        first_pieces=table([example["bounds"][:-1] for example in examples]),
        last_pieces=table([[bound - 1 for bound in example["bounds"][1:]] for example in examples]),
        lengths=vector([length_of(example) for example in examples]),
    )


def tree_batch(examples: Sequence[Example]) -> Tensor:
    """Gives [sentences, tokens, 4]: tag, lemma rule, head and relation, with -1 for what is not known."""
    length = max(map(length_of, examples))
    trees = [example.get("tree", []) for example in examples]
    return torch.tensor([tree + [[-1] * 4] * (length - len(tree)) for tree in trees])


def target_batch(examples: Sequence[Example]) -> CandidateBatch:
    words = [example.get("candidates", []) for example in examples]
    flat = [word for own in words for word in own]
    return _candidate_batch(
        words,
        units=[word["units"] for word in flat],
        right=[word["gold"]["units"] if "gold" in word else [] for word in flat],
        frames=[word["gold"]["frame"] for word in flat if "gold" in word],
    )


def predicate_batch(examples: Sequence[Example]) -> tuple[CandidateBatch, Tensor]:
    """Its units are rolesets. Also gives the last token of each."""
    words = [example.get("predicates", []) for example in examples]
    flat = [word for own in words for word in own]
    batch = _candidate_batch(
        words,
        units=[word["rolesets"] for word in flat],
        right=[[word["gold"]["roleset"]] if "gold" in word else [] for word in flat],
        frames=[word["gold"]["roleset"] for word in flat if "gold" in word],
    )
    return batch, vector([last for word in flat for last in word["lasts"]])


def _candidate_batch(
    words: Sequence[Sequence[Candidate | Predicate]],
    units: list[list[int]],
    right: list[list[int]],
    frames: list[int],
) -> CandidateBatch:
    flat = [word for own in words for word in own]
    return CandidateBatch(
        sentences=vector([sentence for sentence, own in enumerate(words) for _ in own]),
        firsts=vector([word["tokens"][0] for word in flat]),
        lasts=vector([word["tokens"][-1] for word in flat]),
        optional=vector([word["optional"] for word in flat]).bool(),
        owners=vector([index for index, own in enumerate(units) for _ in own]),
        places=vector([place for own in units for place in range(len(own))]),
        units=vector([unit for own in units for unit in own]),
        features=torch.tensor([row for word in flat for row in word["features"]], dtype=torch.float),
        right=vector([unit in gold for own, gold in zip(units, right, strict=True) for unit in own]).bool(),
        targets=vector([index for index, word in enumerate(flat) if "gold" in word]),
        frames=vector(frames),
    )


def frame_instances(examples: Sequence[Example], labels: Labels) -> list[Instance]:
    return [
        Instance(sentence, word["tokens"], gold["frame"], labels.roles_of(gold["frame"]), gold["arguments"])
        for sentence, example in enumerate(examples)
        for word in example.get("candidates", [])
        if (gold := word.get("gold")) and not gold.get("unfinished")
    ]


def instance_batch(instances: Sequence[Instance], lengths: Tensor) -> InstanceBatch:
    """`lengths` are those of the sentences."""
    sentences, length = vector([each.sentence for each in instances]), int(lengths.max())
    return InstanceBatch(
        sentences=sentences,
        firsts=vector([each.tokens[0] for each in instances]),
        lasts=vector([each.tokens[-1] for each in instances]),
        lengths=lengths[sentences],
        frames=vector([each.frame for each in instances]),
        marks=table([[token in each.tokens for token in range(length)] for each in instances]),
        labels=table([_bio_labels(each, length) for each in instances]),
        roles=table([each.roles for each in instances]),
        role_mask=table([[1] * len(each.roles) for each in instances]).bool(),
        arguments=table(
            [
                [index, role, start, end - 1]
                for index, each in enumerate(instances)
                for role, start, end in each.arguments
            ],
            4,
        ),
    )


def _bio_labels(instance: Instance, length: int) -> list[int]:
    labels = [0] * length
    for role, start, end in instance.arguments:
        labels[start:end] = [2 * role + 1, *[2 * role + 2] * (end - start - 1)]
    return labels
