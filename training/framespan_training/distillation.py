"""What a relational network learns (Yang and Mitchell 2017, Equations 2 and 6). Role 0 is the empty one."""

import torch
from torch import Tensor
from torch.nn import functional

from .crf import IMPOSSIBLE


def role_log_odds(scores: Tensor, role_mask: Tensor) -> Tensor:
    """Equation 2 in logarithms, from scores [instances, spans, 1 + roles] and a mask [instances, roles]."""
    allowed = functional.pad(role_mask, (1, 0), value=True)[:, None]
    return scores.masked_fill(~allowed, IMPOSSIBLE).log_softmax(-1)


def distillation_loss(student: Tensor, gold: Tensor, teacher: Tensor, beta: float) -> Tensor:
    """Equation 6 for each span, over 1 + beta, and less the teacher's entropy, which is a constant."""
    wanted = (functional.one_hot(gold, student.shape[-1]) + beta * teacher) / (1 + beta)
    return -(wanted * student).sum(-1)


def role_counts(guess: Tensor, gold: Tensor, gold_count: Tensor) -> Tensor:
    return torch.stack([((guess == gold) & (guess > 0)).sum(), (guess > 0).sum(), gold_count])
