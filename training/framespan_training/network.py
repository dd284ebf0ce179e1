"""The default model: one encoder pass for each sentence, and narrow heads for each target.

`graphs.py` spells the same computation in ONNX, and a test holds the two together.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .chance import Dropout
from .encoder import Encoder, EncoderShape
from .labels import Labels, LabelVectors
from .mentions import AntecedentHead, MentionHead
from .predicates import FactualityHead, PredicateHead, RolesetBridge
from .sizes import (
    ARC_SCALE,
    ARC_WIDTH,
    ATTENTION_FLOOR,
    DROPOUT,
    FRAME_WIDTH,
    INPUT_WIDTH,
    MAX_OFFSET,
    MAX_SPAN_WIDTH,
    NUMBERED_ROLE_WIDTH,
    PAIR_WIDTH,
    ROLE_WIDTH,
    ROLESET_WIDTH,
    STATE_WIDTH,
)


def rows(table: Tensor, indices: Tensor) -> Tensor:
    """For each item of a batch, its own rows: table [batch, n, ...] and indices [batch, k]."""
    # This is `table[batch, indices]`, whose gradient PyTorch adds up several times more slowly.
    starts = torch.arange(len(table), device=table.device)[:, None] * table.shape[1]
    return torch.unflatten(
        table.flatten(0, 1).index_select(0, (starts + indices).flatten()), 0, indices.shape
    )


class Tokens(nn.Module):
    """Turns the encoder's pieces into a vector for each token and for each pair of tokens."""

    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        # The last layers of a sentence encoder know less about words than the middle ones.
        self.layer_mix = nn.Parameter(torch.linspace(-2, 0, shape.layers))
        self.norm = nn.LayerNorm(shape.width)
        # The encoder does not know the target, so its attention is the best clue to what goes with it.
        self.pair = nn.Linear(shape.layers * shape.heads, PAIR_WIDTH)

    def forward(
        self, states: list[Tensor], attention: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Gives tokens [batch, tokens, width] and pairs [batch, from, to, PAIR_WIDTH]."""
        mixed = (self.layer_mix.softmax(0)[None] @ torch.stack(states).flatten(1)).view_as(states[0])
        tokens = self.norm(rows(mixed, firsts) + rows(mixed, lasts))
        # Projecting before the tokens are picked out moves a fifth of the data.
        roots = (attention + ATTENTION_FLOOR).sqrt().flatten(2)
        projected = torch.bmm(self.pair.weight.expand(len(roots), -1, -1), roots)
        by_piece = torch.unflatten(projected, 2, attention.shape[2:]).permute(0, 2, 3, 1)
        pairs = rows(rows(by_piece.transpose(1, 2), firsts).transpose(1, 2), firsts)
        return tokens, pairs + self.pair.bias.to(pairs.dtype)


class TargetHead(nn.Module):
    """Scores each lexical unit of a candidate against the choice that it is no target (Equation 7)."""

    unit_frames: Tensor
    unit_classes: Tensor

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.register_buffer("unit_frames", torch.tensor(labels.unit_frames))
        self.register_buffer("unit_classes", torch.tensor(labels.unit_classes))
        self.hidden = nn.Linear(width, width)
        self.query = nn.Linear(width, FRAME_WIDTH)
        self.word_class = nn.Linear(width, max(labels.unit_classes) + 1)
        self.absent = nn.Linear(width, 1)
        self.fit = nn.Linear(1, 1)
        nn.init.constant_(self.fit.weight, 0.5)
        self.evidence_hidden = nn.Linear(labels.unit_feature_count, 32)
        self.evidence = nn.Linear(32, 1)
        self.dropout = Dropout(DROPOUT)

    def forward(
        self, candidates: Tensor, frame_vectors: Tensor, owners: Tensor, units: Tensor, features: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Gives scores for [candidates, all frames], for no target [candidates], and for [units]."""
        hidden = self.dropout(candidates + functional.gelu(self.hidden(self.dropout(candidates))))
        frames = self.query(hidden) @ frame_vectors.T
        fit = self.fit(frames[owners, self.unit_frames[units], None])
        evidence = self.evidence(functional.gelu(self.evidence_hidden(features)))
        word_class = self.word_class(hidden)[owners, self.unit_classes[units]]
        return frames, self.absent(hidden)[:, 0], (fit + evidence)[:, 0] + word_class


class BiLstm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, STATE_WIDTH // 2, batch_first=True)
        self.back = nn.LSTM(width, STATE_WIDTH // 2, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        # Reversing each row within its length keeps padding out, and is faster than packing on a CPU.
        mirror = (lengths[:, None] - 1 - torch.arange(inputs.shape[1], device=inputs.device)) % inputs.shape[
            1
        ]
        return torch.cat([self.ahead(inputs)[0], rows(self.back(rows(inputs, mirror))[0], mirror)], -1)


class SequenceHead(nn.Module):
    """Reads the sentence once for each target, and gives BIO scores under any frame (Equation 1)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.token = nn.Linear(width, INPUT_WIDTH)
        self.target = nn.Linear(width, INPUT_WIDTH)
        self.gate = nn.Linear(width, INPUT_WIDTH)
        self.pair = nn.Linear(2 * PAIR_WIDTH, INPUT_WIDTH)
        self.offset = nn.Embedding(2 * MAX_OFFSET + 1, INPUT_WIDTH)
        self.mark = nn.Embedding(2, INPUT_WIDTH)
        for embedding in (self.offset, self.mark):
            nn.init.normal_(embedding.weight, std=0.4)
        self.lower = BiLstm(INPUT_WIDTH)
        self.upper = BiLstm(STATE_WIDTH)
        self.state = nn.Linear(STATE_WIDTH, 2 * ROLE_WIDTH)
        self.frame = nn.Linear(FRAME_WIDTH, 2 * ROLE_WIDTH)
        self.any_role = nn.Linear(2 * ROLE_WIDTH, 2)
        nn.init.constant_(self.any_role.bias, -3)
        self.transitions = nn.Parameter(torch.zeros(4))
        self.dropout = Dropout(DROPOUT)

    def read(
        self,
        tokens: Tensor,
        pairs: Tensor,
        targets: Tensor,
        sentences: Tensor,
        firsts: Tensor,
        marks: Tensor,
        lengths: Tensor,
    ) -> Tensor:
        """Gives states [targets, tokens, STATE_WIDTH]. `marks` is 1 on a target's own tokens."""
        offsets = torch.arange(marks.shape[1], device=marks.device) - firsts[:, None]
        targets = self.dropout(targets)[:, None]
        inputs = (
            self.token(self.dropout(tokens)).index_select(0, sentences) * (1 + self.gate(targets).tanh())
            + self.target(targets)
            + self.pair(torch.cat([pairs[sentences, firsts], pairs[sentences, :, firsts]], -1))
            + self.offset(offsets.clamp(-MAX_OFFSET, MAX_OFFSET) + MAX_OFFSET)
            + self.mark(marks)
        )
        lower: Tensor = self.lower(inputs, lengths)
        states: Tensor = self.dropout(lower + self.upper(self.dropout(lower), lengths))
        return states

    def forward(self, states: Tensor, frames: Tensor, roles: Tensor) -> Tensor:
        """Gives [instances, tokens, roles, 2]: the scores of B and I, where O scores 0."""
        hidden = functional.gelu(self.state(states) + self.frame(frames)[:, None])
        scores = torch.einsum("itkw,irw->itrk", torch.unflatten(hidden, -1, (2, ROLE_WIDTH)), roles)
        any_role: Tensor = self.any_role(hidden)
        return scores + any_role[:, :, None]


class RelationalHead(nn.Module):
    """Scores whole spans for each role of a frame, and for the empty role (Equations 2 and 3)."""

    def __init__(self) -> None:
        super().__init__()
        self.span = nn.Linear(3 * STATE_WIDTH, STATE_WIDTH)
        self.width = nn.Embedding(MAX_SPAN_WIDTH + 1, STATE_WIDTH)
        nn.init.zeros_(self.width.weight)
        self.frame = nn.Linear(FRAME_WIDTH, STATE_WIDTH)
        self.query = nn.Linear(STATE_WIDTH, ROLE_WIDTH)
        self.empty = nn.Linear(STATE_WIDTH, 1)

    def forward(self, states: Tensor, starts: Tensor, ends: Tensor, frames: Tensor, roles: Tensor) -> Tensor:
        """Gives [instances, spans, 1 + roles], the empty role first. `ends` are excluded."""
        positions = torch.arange(states.shape[1], device=states.device)
        inside = (positions >= starts[..., None]) & (positions < ends[..., None])
        mean = inside / (ends - starts)[..., None] @ states
        spans = self.span(torch.cat([rows(states, starts), rows(states, ends - 1), mean], -1))
        width = self.width((ends - starts).clamp(max=MAX_SPAN_WIDTH))
        hidden = functional.gelu(spans + width + self.frame(frames)[:, None])
        return torch.cat([self.empty(hidden), self.query(hidden) @ roles.mT], -1)


class SyntaxHead(nn.Module):
    """Scores tags, lemma rules, arcs and relations, after Dozat and Manning (2017). A root heads itself."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.context = BiLstm(width)
        self.hidden = nn.Linear(width + STATE_WIDTH, width)
        self.tag = nn.Linear(width, labels.tag_count)
        self.lemma_rule = nn.Linear(width, labels.lemma_rule_count)
        self.seek = nn.Linear(width, ARC_WIDTH)
        self.offer = nn.Linear(width, ARC_WIDTH)
        # What each token looks for in its attention to and from its head, and in the distance to it.
        self.seek_pair = nn.Linear(width, 2 * PAIR_WIDTH)
        self.offset = nn.Embedding(2 * MAX_OFFSET + 1, 2 * PAIR_WIDTH)
        self.arc = nn.Linear(2 * width + 2 * PAIR_WIDTH, STATE_WIDTH)
        self.relation = nn.Linear(STATE_WIDTH, labels.relation_count)
        self.dropout = Dropout(DROPOUT / 2)

    def forward(
        self, tokens: Tensor, pairs: Tensor, lengths: Tensor, heads: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Gives [batch, tokens, ...] for tags, lemma rules, heads, and the relations to the given `heads`."""
        tokens = self.dropout(tokens)
        states = self.dropout(
            tokens + functional.gelu(self.hidden(torch.cat([tokens, self.context(tokens, lengths)], -1)))
        )
        positions = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = (positions - positions[:, None]).clamp(-MAX_OFFSET, MAX_OFFSET) + MAX_OFFSET
        links = torch.cat([pairs, pairs.transpose(1, 2)], -1) + self.offset(offsets)
        arcs = (
            self.seek(states) @ self.offer(states).mT + (links @ self.seek_pair(states)[..., None])[..., 0]
        ) * ARC_SCALE
        chosen = links.take_along_dim(heads[:, :, None, None], 2)[:, :, 0]
        relations = self.relation(
            functional.gelu(self.arc(torch.cat([states, rows(states, heads), chosen], -1)))
        )
        return self.tag(states), self.lemma_rule(states), arcs, relations


class Network(nn.Module):
    def __init__(self, encoder: Encoder, labels: Labels) -> None:
        super().__init__()
        self.encoder = encoder
        self.tokens = Tokens(encoder.shape)
        self.frames = LabelVectors(labels.frames, FRAME_WIDTH)
        self.roles = LabelVectors(labels.roles, ROLE_WIDTH)
        self.targets = TargetHead(encoder.shape.width, labels)
        self.sequence = SequenceHead(encoder.shape.width)
        self.relational = RelationalHead()
        self.syntax = SyntaxHead(encoder.shape.width, labels)

        # These layers are there only if the run has data for them.
        propbank, width = labels.propbank, encoder.shape.width
        self.rolesets = LabelVectors(propbank.rolesets, ROLESET_WIDTH) if propbank else None
        self.roleset_roles = LabelVectors(propbank.roles, NUMBERED_ROLE_WIDTH) if propbank else None
        self.bridge = RolesetBridge(propbank) if propbank else None
        self.predicates = PredicateHead(width, propbank.feature_count) if propbank else None
        self.factuality = FactualityHead(width) if labels.has_factuality else None
        self.mentions = MentionHead(width, labels.mention_type_count) if labels.mention_type_count else None
        self.antecedents = AntecedentHead() if labels.mention_type_count else None

    def frame_vectors(self, frames: Tensor) -> Tensor:
        """Takes numbers of frames, or else of rolesets, which go on from those of the frames."""
        rolesets = frames - len(self.frames.base)
        if self.bridge and self.rolesets and rolesets.max() >= 0:
            vectors: Tensor = self.bridge.roleset(self.rolesets(rolesets))
        else:
            vectors = self.frames(frames)
        return vectors

    def role_vectors(self, roles: Tensor) -> Tensor:
        """As `frame_vectors`, for their roles. A row may be padded with 0."""
        own = roles - len(self.roles.base)
        if self.bridge and self.roleset_roles and own.max() >= 0:
            return self.bridge.role_vectors(self.roleset_roles, own.clamp(min=0))
        vectors: Tensor = self.roles(roles)
        return vectors
