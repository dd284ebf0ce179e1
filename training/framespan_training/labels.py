"""Vectors for frames, rolesets and roles. Each starts from its description, and relatives share parts."""

import gzip
import json
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any, TypedDict

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .encoder import Encoder

DESCRIPTIONS_PER_BATCH = 64


class Label(TypedDict):
    description: list[int]
    traits: list[str]


@dataclass(frozen=True)
class PropBankLabels:
    rolesets: list[Label]
    roles: list[Label]
    # For each roleset and each label (ARG0, ARG1 and so on), its place in `roles`, or -1.
    roleset_roles: list[list[int]]
    role_labels: list[int]
    feature_count: int


@dataclass(frozen=True)
class Labels:
    """What `src/training/encoder-crf/labels.ts` writes."""

    frames: list[Label]
    roles: list[Label]
    first_roles: list[int]
    unit_frames: list[int]
    unit_classes: list[int]
    unit_feature_count: int
    tag_count: int
    lemma_rule_count: int
    relation_count: int
    propbank: PropBankLabels | None
    has_factuality: bool
    mention_type_count: int

    def roles_of(self, frame: int) -> range:
        return range(self.first_roles[frame], self.first_roles[frame + 1])


def read_labels(folder: Path) -> Labels:
    stored = json.loads(gzip.decompress((folder / "labels.json.gz").read_bytes()))
    syntax = json.loads((folder / "syntax-labels.json").read_text(encoding="utf-8"))
    classes = sorted({unit["partOfSpeech"] for unit in stored["units"]})
    role_counts = [frame["roleCount"] for frame in stored["frames"]]
    return Labels(
        frames=stored["frames"],
        roles=stored["roles"],
        first_roles=list(accumulate(role_counts, initial=0)),
        unit_frames=[unit["frame"] for unit in stored["units"]],
        unit_classes=[classes.index(unit["partOfSpeech"]) for unit in stored["units"]],
        unit_feature_count=stored["unitFeatureCount"],
        tag_count=len(syntax["tags"]),
        lemma_rule_count=len(syntax["lemmaRules"]),
        relation_count=len(syntax["relations"]),
        propbank=_propbank_labels(stored["propbank"]) if "propbank" in stored else None,
        has_factuality=stored["hasFactuality"],
        mention_type_count=stored["mentionTypeCount"],
    )


def _propbank_labels(stored: Any) -> PropBankLabels:
    return PropBankLabels(
        rolesets=stored["rolesets"],
        roles=stored["roles"],
        roleset_roles=[roleset["roles"] for roleset in stored["rolesets"]],
        role_labels=[role["label"] for role in stored["roles"]],
        feature_count=stored["featureCount"],
    )


class LabelVectors(nn.Module):
    """A label's vector is a linear map of its base, plus the vectors of its traits."""

    base: Tensor
    trait_ids: Tensor
    trait_weights: Tensor

    def __init__(self, labels: list[Label], width: int) -> None:
        super().__init__()
        self.labels = labels
        numbers: dict[str, int] = {}
        ids = [
            torch.tensor([numbers.setdefault(trait, len(numbers)) for trait in label["traits"]])
            for label in labels
        ]
        weights = [torch.full(row.shape, len(row) ** -0.5) for row in ids]
        self.register_buffer("trait_ids", pad_sequence(ids, batch_first=True), persistent=False)
        self.register_buffer("trait_weights", pad_sequence(weights, batch_first=True), persistent=False)
        self.register_buffer("base", torch.zeros(len(labels), width))
        self.map = nn.Parameter(torch.eye(width))
        self.traits = nn.Parameter(torch.zeros(len(numbers), width))

    def forward(self, labels: Tensor) -> Tensor:
        distinct, places = torch.unique(labels, return_inverse=True)
        shared = functional.embedding_bag(
            self.trait_ids[distinct], self.traits, per_sample_weights=self.trait_weights[distinct], mode="sum"
        )
        return functional.embedding(places, self.base[distinct] @ self.map + shared)

    def table(self) -> Tensor:
        return self.forward(torch.arange(len(self.base), device=self.base.device))

    @torch.no_grad()
    def start_from(self, table: Tensor) -> None:
        """Makes `table` the vectors, with nothing learnt on top."""
        self.base.copy_(table)
        nn.init.eye_(self.map)
        self.traits.zero_()


@torch.no_grad()
def described_vectors(encoder: Encoder, labels: list[Label], width: int) -> Tensor:
    """The encoder's reading of each description, on its main axes and of length 1."""
    device = encoder.pieces.weight.device
    descriptions = sorted(
        {tuple(label["description"]) for label in labels}, key=lambda pieces: (len(pieces), pieces)
    )
    encoder.eval()
    readings = []
    for start in range(0, len(descriptions), DESCRIPTIONS_PER_BATCH):
        rows = [torch.tensor(row) for row in descriptions[start : start + DESCRIPTIONS_PER_BATCH]]
        pieces = pad_sequence(rows, batch_first=True).to(device)
        mask = (pieces != 0).float()
        states, _ = encoder(pieces, torch.zeros_like(pieces), mask)
        readings.append((states[-1] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
    centred = torch.cat(readings) - torch.cat(readings).mean(0)
    axes = torch.linalg.svd(centred.double().T @ centred.double()).Vh[:width].float()
    vectors = functional.normalize(functional.pad((centred @ axes.T).float(), (0, width - len(axes))))
    places = {description: place for place, description in enumerate(descriptions)}
    return vectors[[places[tuple(label["description"])] for label in labels]]
