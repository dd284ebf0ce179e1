"""Vectors for words and roles. Their gradients are sparse, since a batch has few of them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..pretrained import load_encoder
from .columns import Batch, starts_of


def static_vectors(encoder: str, width: int) -> Tensor:
    """Word vectors in place of the paper's Paragram: an encoder's input embeddings, reduced by PCA and scaled
    to unit variance.
    """
    table = load_encoder(encoder).pieces.weight.detach()
    centred = functional.normalize(table - table.mean(0))
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :width]
    reduced = functional.pad(centred @ axes, (0, width - axes.shape[1]))
    return functional.normalize(reduced) * float(width**0.5)


def means(table: Tensor, members: Tensor, counts: Tensor, sparse: bool = False) -> Tensor:
    """The mean of the rows in each bag, or 0 for an empty one. The bags lie end to end in `members`."""
    return functional.embedding_bag(members, table, starts_of(counts), mode="mean", sparse=sparse)


class WordVectors(nn.Embedding):
    """A token's vector is the mean of its word pieces', so that no word is unknown."""

    def __init__(self, table: Tensor) -> None:
        super().__init__(len(table), table.shape[1], sparse=True, _weight=table.clone())

    def of(self, batch: Batch) -> Tensor:
        """Gives [tokens of all examples, width]."""
        return means(self.weight, batch["pieces"], batch["pieceCounts"], sparse=True)


class RoleVectors(nn.Module):
    """A role's vector is that of its name, which other frames share, plus one of its own."""

    names: Tensor

    def __init__(self, names: list[int], width: int) -> None:
        super().__init__()
        self.register_buffer("names", torch.tensor(names))
        self.named = nn.Embedding(max(names) + 1, width, sparse=True)
        self.own = nn.Embedding(len(names), width, sparse=True)
        nn.init.normal_(self.named.weight, std=0.02)
        nn.init.zeros_(self.own.weight)

    def forward(self, roles: Tensor) -> Tensor:
        distinct, places = torch.unique(roles, return_inverse=True)
        return functional.embedding(places, self.named(self.names[distinct]) + self.own(distinct))
