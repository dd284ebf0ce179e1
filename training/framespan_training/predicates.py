"""The heads that say which words are PropBank predicates, of which roleset, and whether they happened."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .chance import Dropout
from .labels import LabelVectors, PropBankLabels
from .sizes import DROPOUT, FRAME_WIDTH, NUMBERED_ROLE_WIDTH, PAIR_WIDTH, ROLE_WIDTH, ROLESET_WIDTH

HIDDEN_WIDTH = 256
PARTICLE_WIDTH = 64
FACTUALITY_WIDTH = 128


class PredicateHead(nn.Module):
    """Scores each roleset that a word spells against the choice that it is no predicate."""

    def __init__(self, width: int, feature_count: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, HIDDEN_WIDTH)
        self.query = nn.Linear(HIDDEN_WIDTH, ROLESET_WIDTH)
        # The word decides what each feature is worth: a noun's roleset suits a noun.
        self.feature_weights = nn.Linear(HIDDEN_WIDTH, feature_count)
        self.absent = nn.Linear(HIDDEN_WIDTH, 1)
        self.particle_hidden = nn.Linear(width + 2 * PAIR_WIDTH, PARTICLE_WIDTH)
        self.particle = nn.Linear(PARTICLE_WIDTH, 1)
        self.dropout = Dropout(DROPOUT)

    def forward(
        self,
        tokens: Tensor,
        pairs: Tensor,
        words: tuple[Tensor, Tensor],
        owners: Tensor,
        rolesets: Tensor,
        lasts: Tensor,
        features: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Takes the sentence and the token of each word, and for each option its word, vector and last token.

        Gives scores for no predicate [words], and for [options].
        """
        hidden = self.dropout(functional.gelu(self.hidden(self.dropout(tokens[words]))))
        sentences, firsts = (index[owners] for index in words)
        link = [tokens[sentences, lasts], pairs[sentences, firsts, lasts], pairs[sentences, lasts, firsts]]
        particle = self.particle(functional.gelu(self.particle_hidden(torch.cat(link, -1))))[:, 0]
        fit = (self.query(hidden)[owners] * rolesets).sum(-1)
        evidence = (self.feature_weights(hidden)[owners] * features).sum(-1)
        return self.absent(hidden)[:, 0], fit + evidence + particle * (lasts != firsts)


class RolesetBridge(nn.Module):
    """Widens the vectors of rolesets and their roles, so that the span network reads them as frames."""

    role_labels: Tensor

    def __init__(self, labels: PropBankLabels) -> None:
        super().__init__()
        self.register_buffer("role_labels", torch.tensor(labels.role_labels))
        self.roleset = nn.Linear(ROLESET_WIDTH, FRAME_WIDTH)
        self.role = nn.Linear(NUMBERED_ROLE_WIDTH, ROLE_WIDTH)
        # ARG0 is much the same in every roleset. The description of the role adds to that.
        self.label = nn.Embedding(len(labels.roleset_roles[0]), ROLE_WIDTH)
        nn.init.normal_(self.label.weight, std=ROLE_WIDTH**-0.5)
        nn.init.normal_(self.role.weight, std=0.03)
        nn.init.zeros_(self.role.bias)

    def role_vectors(self, narrow: LabelVectors, roles: Tensor) -> Tensor:
        vectors: Tensor = self.role(narrow(roles)) + self.label(self.role_labels[roles])
        return vectors


class FactualityHead(nn.Module):
    """Gives the log-odds that the text presents a word's event as having happened."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, FACTUALITY_WIDTH)
        self.happened = nn.Linear(FACTUALITY_WIDTH, 1)
        self.dropout = Dropout(DROPOUT)

    def forward(self, words: Tensor) -> Tensor:
        log_odds: Tensor = self.happened(functional.gelu(self.hidden(self.dropout(words))))
        return log_odds[:, 0]
