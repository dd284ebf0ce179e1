"""Rel (Section 4.2), which is Seq+Rel (Section 4.3) when Seq teaches it.

`src/models/yang-mitchell/relational-features.ts` says what is in each bag.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence

from ..distillation import distillation_loss, role_counts, role_log_odds
from ..losses import Outcome
from .bags import LABEL_WIDTH, Bags
from .columns import Batch
from .vectors import RoleVectors, WordVectors

WIDTH = 256
PATH_WIDTH = 64
PATH_STEPS = 6
TARGET_WORD_BAGS, SPAN_WORD_BAGS, SPAN_LABEL_BAGS = 2, 5, 3
DROPOUT = 0.2


class RelationalNetwork(nn.Module):
    def __init__(self, words: Tensor, role_names: list[int], symbol_count: int, distillation: float) -> None:
        super().__init__()
        self.distillation = distillation
        self.words = WordVectors(words)
        self.target = Bags("target", TARGET_WORD_BAGS * words.shape[1], 1, symbol_count, WIDTH)
        self.span = Bags("span", SPAN_WORD_BAGS * words.shape[1], SPAN_LABEL_BAGS, symbol_count, WIDTH)
        self.path_labels = nn.Embedding(symbol_count, LABEL_WIDTH)
        self.path = nn.LSTM(words.shape[1] + LABEL_WIDTH, PATH_WIDTH)
        self.of_path = nn.Linear(PATH_WIDTH, WIDTH)
        self.roles = RoleVectors(role_names, WIDTH)
        self.empty = nn.Linear(WIDTH, 1)

    def forward(self, batch: Batch) -> Tensor:
        """Gives [examples, spans, 1 + roles]: the potentials of Equation 2."""
        words = functional.dropout(self.words.of(batch), DROPOUT, self.training)
        paths = functional.embedding(batch.places("spanPaths", "pathLengths"), self._paths(batch, words))
        targets = functional.embedding(batch.owners("spanPaths"), self.target(batch, words))
        # Equation 3, with its matrix in parts.
        hidden = (self.span(batch, words) + targets + paths).relu()
        is_span = batch.padded("spanPaths")[1]
        spans = hidden.new_zeros(*is_span.shape, WIDTH).index_put((is_span,), hidden)
        roles = self.roles(batch.padded("roles")[0])
        return torch.cat([self.empty(spans), spans @ roles.mT], -1)

    def _paths(self, batch: Batch, words: Tensor) -> Tensor:
        places = torch.stack([batch.places("pathWords", "pieceCounts"), batch["pathLabels"]], -1)
        packed = pack_padded_sequence(
            places.view(-1, PATH_STEPS, 2), batch["pathLengths"].cpu(), batch_first=True, enforce_sorted=False
        )
        steps = [functional.embedding(packed.data[:, 0], words), self.path_labels(packed.data[:, 1])]
        last: Tensor = self.of_path(self.path(packed._replace(data=torch.cat(steps, -1)))[1][0][0])
        return last

    def outcome(self, batch: Batch) -> Outcome:
        role_mask, (gold, is_span) = batch.padded("roles")[1], batch.padded("gold")
        student = role_log_odds(self.forward(batch), role_mask)
        cells = is_span[..., None] & functional.pad(role_mask, (1, 0), value=True)[:, None]
        teacher = torch.zeros_like(student).masked_scatter(cells, batch["teacher"])
        return Outcome(
            distillation_loss(student, gold, teacher, self.distillation)[is_span].sum(),
            {"spans": role_counts(student.argmax(-1) * is_span, gold, batch["goldCount"].sum())},
        )
