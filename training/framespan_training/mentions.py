"""The head that marks a sentence's mentions, with a type and a short vector for each."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .chance import Dropout
from .encoder import MASKED
from .sizes import DROPOUT, MAX_SPAN_WIDTH, MENTION_WIDTH, PAIR_WIDTH

EDGE_WIDTH = 64
HIDDEN_WIDTH = 192
LINK_WIDTH = 96
# A mention chooses its antecedent among this many before it.
MAX_ANTECEDENTS = 63


class MentionHead(nn.Module):
    def __init__(self, width: int, type_count: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, EDGE_WIDTH)
        self.last = nn.Linear(width, EDGE_WIDTH)
        self.pair = nn.Linear(2 * PAIR_WIDTH, EDGE_WIDTH)
        self.width = nn.Embedding(MAX_SPAN_WIDTH + 1, EDGE_WIDTH)
        nn.init.zeros_(self.width.weight)
        self.is_mention = nn.Linear(EDGE_WIDTH, 1)
        nn.init.constant_(self.is_mention.bias, -3)
        self.head_word = nn.Linear(width, 1)
        self.head_pair = nn.Linear(2 * PAIR_WIDTH, 1)
        self.hidden = nn.Linear(3 * width, HIDDEN_WIDTH)
        self.kind = nn.Linear(HIDDEN_WIDTH, type_count)
        self.vector = nn.Linear(HIDDEN_WIDTH, MENTION_WIDTH)
        self.dropout = Dropout(DROPOUT / 2)

    def span_scores(self, tokens: Tensor, pairs: Tensor) -> Tensor:
        """Gives [sentences, first token, last token]: the log-odds that the span is a mention."""
        tokens = self.dropout(tokens)
        positions = torch.arange(tokens.shape[1], device=tokens.device)
        hidden = (
            self.first(tokens)[:, :, None]
            + self.last(tokens)[:, None]
            + self.pair(torch.cat([pairs, pairs.transpose(1, 2)], -1))
            + self.width((positions - positions[:, None]).clamp(0, MAX_SPAN_WIDTH))
        )
        scores: Tensor = self.is_mention(functional.gelu(hidden))
        return scores[..., 0]

    def forward(
        self, tokens: Tensor, pairs: Tensor, sentences: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Gives scores for [mentions, types], and vectors [mentions, MENTION_WIDTH].

        A span is read from its edges and a soft choice of its head word, as in Lee et al. (2017).
        """
        positions = torch.arange(tokens.shape[1], device=tokens.device)
        outside = (positions < firsts[:, None]) | (positions > lasts[:, None])
        from_edges = self.head_pair(torch.cat([pairs[sentences, firsts], pairs[sentences, lasts]], -1))
        weights = (self.head_word(tokens)[sentences] + from_edges)[..., 0].masked_fill(outside, MASKED)
        # Spreading the weights over the whole batch saves copying a sentence for each span.
        spread = functional.one_hot(sentences, len(tokens))[..., None] * weights.softmax(-1)[:, None]
        head = spread.flatten(1) @ tokens.flatten(0, 1)
        spans = torch.cat([tokens[sentences, firsts], tokens[sentences, lasts], head], -1)
        hidden = functional.gelu(self.hidden(self.dropout(spans)))
        return self.kind(hidden), self.vector(hidden)


class AntecedentHead(nn.Module):
    """Scores links between mentions. Training uses it to make their vectors say what coreference needs."""

    def __init__(self) -> None:
        super().__init__()
        self.anaphor = nn.Linear(MENTION_WIDTH, LINK_WIDTH)
        self.antecedent = nn.Linear(MENTION_WIDTH, LINK_WIDTH)
        self.likeness = nn.Linear(MENTION_WIDTH, LINK_WIDTH)
        self.distance = nn.Embedding(MAX_ANTECEDENTS.bit_length(), LINK_WIDTH)
        nn.init.zeros_(self.distance.weight)
        self.link = nn.Linear(LINK_WIDTH, 1)

    def forward(self, vectors: Tensor, antecedents: Tensor) -> Tensor:
        """Takes the places of each mention's antecedents [mentions, k], nearest first, and scores each."""
        distances = torch.arange(1, antecedents.shape[1] + 1, device=vectors.device).log2().long()
        hidden = (
            self.anaphor(vectors)[:, None]
            + functional.embedding(antecedents, self.antecedent(vectors))
            + self.likeness(vectors[:, None] * functional.embedding(antecedents, vectors))
            + self.distance(distances)
        )
        scores: Tensor = self.link(functional.gelu(hidden))
        return scores[..., 0]
