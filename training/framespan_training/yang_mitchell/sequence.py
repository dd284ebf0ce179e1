"""Seq (Section 4.1): LSTM layers that read in alternate directions, under a CRF over the frame's roles."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import crf
from ..losses import Outcome
from .columns import Batch
from .vectors import RoleVectors, WordVectors

LAYERS = 8
WIDTH = 96
# A token's mark is 0 far from the target, 1 in its region, and 2 on one of its words.
MARKS, TARGET_MARK = 3, 2
INPUT_DROPOUT = 0.15
LAYER_DROPOUT = 0.1
# Added to every role's score, so that training starts with O ahead, as most tokens have no role.
ROLE_SHIFT = -3.0
# Whether the CPU has bfloat16 instructions, with which the layers run nearly twice as fast.
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class SequenceNetwork(nn.Module):
    def __init__(self, words: Tensor, role_names: list[int]) -> None:
        super().__init__()
        self.words = WordVectors(words)
        self.word = nn.Linear(words.shape[1], WIDTH)
        self.predicate = nn.Linear(words.shape[1], WIDTH)
        self.marks = nn.Embedding(MARKS, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(LAYERS + 1))
        self.layers = nn.ModuleList(nn.LSTM(WIDTH, WIDTH) for _ in range(LAYERS))
        self.roles = RoleVectors(role_names, 2 * WIDTH)
        self.transitions = nn.Parameter(torch.tensor([2.0, 2.0, 0.0, -1.0]))
        for name, parameter in self.layers.named_parameters():
            if "bias_ih" in name:
                nn.init.ones_(parameter[WIDTH : 2 * WIDTH])

    def forward(self, batch: Batch) -> Tensor:
        """Gives B and I scores [examples, tokens, roles, 2]. The examples must be of one length."""
        marks = batch["marks"].view(len(batch.sizes["marks"]), -1).T
        words = self.words.of(batch).view(*marks.T.shape, -1).transpose(0, 1)
        words = functional.dropout(words, INPUT_DROPOUT, self.training)
        is_target = (marks == TARGET_MARK)[..., None]
        predicate = (words * is_target).sum(0) / is_target.sum(0)
        states = self.word(words) + self.predicate(predicate) + self.marks(marks)
        for norm, layer in zip(self.norms, self.layers, strict=False):
            with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
                read = layer(norm(states))[0]
            kept = functional.dropout(torch.ones_like(states[0]), LAYER_DROPOUT, self.training)
            # A residual connection, without which a stack this deep hardly learns in a few epochs.
            states = torch.addcmul(states, read.float(), kept).flip(0)
        roles = self.roles(batch.padded("roles")[0]).view(marks.shape[1], -1, WIDTH)
        scores: Tensor = self.norms[-1](states).transpose(0, 1) @ roles.mT + ROLE_SHIFT
        return scores.view(*marks.T.shape, -1, 2)

    def outcome(self, batch: Batch) -> Outcome:
        """The loss is the negative logarithm of Equation 1."""
        emissions = crf.emission_table(self.forward(batch), batch.padded("roles")[1][:, None])
        transitions = crf.transition_table(self.transitions, emissions.shape[-1] // 2)
        labels = batch["labels"].view(emissions.shape[:2])
        loss = crf.log_partition(emissions, transitions) - crf.path_score(emissions, transitions, labels)
        if self.training:
            return Outcome(loss.sum(), {})
        likely = crf.span_marginals(emissions, transitions) > 0.4
        example, (role, start, end) = batch.owners("arguments")[::3], batch["arguments"].view(-1, 3).T
        counts = [likely[example, start, end - 1, role].sum(), likely.sum(), (labels % 2).sum()]
        return Outcome(loss.sum(), {"spans": torch.stack(counts)})
