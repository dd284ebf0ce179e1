"""Examples as padded tensors, on PyTorch's default device."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .examples import Candidate, Example, Gold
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
    # [candidates]: whether it might have been no target
    optional: Tensor
    # [units]: whose each is, its place there, and whether it is right
    owners: Tensor
    places: Tensor
    right: Tensor
    # [instances]: the candidates that are targets
    targets: Tensor
    frames: Tensor


@dataclass(frozen=True)
class FrameBatch(UnitChoices):
    # [candidates]
    sentences: Tensor
    firsts: Tensor
    lasts: Tensor
    # [units]
    units: Tensor
    features: Tensor
    # [instances]
    lengths: Tensor
    # [instances, tokens]
    marks: Tensor
    labels: Tensor
    # [instances, roles]
    roles: Tensor
    role_mask: Tensor
    # [arguments, 4]: instance, role, first token, last token
    arguments: Tensor


def _vector(values: Sequence[int]) -> Tensor:
    return torch.tensor(values, dtype=torch.long)


def _table(rows: Sequence[Sequence[int]], width: int = 1) -> Tensor:
    width = max([width, *map(len, rows)])
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], dtype=torch.long).view(-1, width)


def text_batch(examples: Sequence[Example]) -> TextBatch:
    return TextBatch(
        pieces=_table([example["pieces"] for example in examples]),
        cases=_table([example["cases"] for example in examples]),
        mask=_table([[1] * len(example["pieces"]) for example in examples]).float(),
        first_pieces=_table([example["bounds"][:-1] for example in examples]),
        last_pieces=_table([[bound - 1 for bound in example["bounds"][1:]] for example in examples]),
        lengths=_vector([len(example["bounds"]) - 1 for example in examples]),
    )


def tree_batch(examples: Sequence[Example]) -> Tensor:
    """Gives [sentences, tokens, 4]: tag, lemma rule, head and relation, with -1 for none."""
    return pad_sequence(
        [torch.tensor(example["tree"]) for example in examples], batch_first=True, padding_value=-1
    )


def frame_batch(examples: Sequence[Example], labels: Labels) -> FrameBatch:
    lengths = [len(example["bounds"]) - 1 for example in examples]
    sentences = [index for index, example in enumerate(examples) for _ in example["candidates"]]
    candidates = [candidate for example in examples for candidate in example["candidates"]]
    targets = [index for index, candidate in enumerate(candidates) if "gold" in candidate]
    golds = [candidates[index]["gold"] for index in targets]
    roles = [
        range(labels.first_roles[gold["frame"]], labels.first_roles[gold["frame"] + 1]) for gold in golds
    ]
    features = [row for candidate in candidates for row in candidate["features"]]
    return FrameBatch(
        sentences=_vector(sentences),
        firsts=_vector([candidate["tokens"][0] for candidate in candidates]),
        lasts=_vector([candidate["tokens"][-1] for candidate in candidates]),
        optional=_vector([candidate["optional"] for candidate in candidates]).bool(),
        owners=_vector([index for index, candidate in enumerate(candidates) for _ in candidate["units"]]),
        places=_vector([place for candidate in candidates for place in range(len(candidate["units"]))]),
        units=_vector([unit for candidate in candidates for unit in candidate["units"]]),
        features=torch.tensor(features, dtype=torch.float).view(-1, labels.unit_feature_count),
        right=_vector([is_right for candidate in candidates for is_right in _right_units(candidate)]).bool(),
        targets=_vector(targets),
        frames=_vector([gold["frame"] for gold in golds]),
        lengths=_vector([lengths[sentences[index]] for index in targets]),
        marks=_table(
            [[token in candidates[index]["tokens"] for token in range(max(lengths))] for index in targets]
        ),
        labels=_table([_bio_labels(gold, max(lengths)) for gold in golds]),
        roles=_table(roles),
        role_mask=_table([[1] * len(row) for row in roles]).bool(),
        arguments=_table(
            [
                [index, role, start, end - 1]
                for index, gold in enumerate(golds)
                for role, start, end in gold["arguments"]
            ],
            4,
        ),
    )


def _right_units(candidate: Candidate) -> list[bool]:
    return ["gold" in candidate and unit in candidate["gold"]["units"] for unit in candidate["units"]]


def _bio_labels(gold: Gold, length: int) -> list[int]:
    labels = [0] * length
    for role, start, end in gold["arguments"]:
        labels[start:end] = [2 * role + 1, *[2 * role + 2] * (end - start - 1)]
    return labels
