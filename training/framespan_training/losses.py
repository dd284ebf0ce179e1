"""The loss of choosing targets and their senses, which frames and rolesets share."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .batches import UnitChoices
from .crf import IMPOSSIBLE

# The weight of the loss over all frames, which teaches the frames of words that the lexicon lacks.
OPEN_FRAME_WEIGHT = 0.3


@dataclass(frozen=True)
class Outcome:
    loss: Tensor
    # For each measure: right, predicted and gold. A guide to progress, rougher than `framespan eval`.
    counts: dict[str, Tensor]


def frame_outcome(
    all_frames: Tensor, absent: Tensor, unit_scores: Tensor, batch: UnitChoices, presence_weight: float = 0
) -> Outcome:
    """As `choice_outcome`, and each target also chooses among all frames."""
    choice = choice_outcome(absent, unit_scores, batch, ("targets", "frames"), presence_weight)
    open_frames = functional.cross_entropy(all_frames[batch.targets], batch.frames, reduction="sum")
    return Outcome(choice.loss + OPEN_FRAME_WEIGHT * open_frames, choice.counts)


def choice_outcome(
    absent: Tensor, unit_scores: Tensor, batch: UnitChoices, names: tuple[str, str], presence_weight: float
) -> Outcome:
    """Each candidate chooses among its units and being no target. `names` are those of the two measures.

    An example sentence was picked for its target, so it says less about whether such a word is one. That
    part of its loss counts for `presence_weight`.
    """
    is_target = torch.zeros_like(batch.optional).index_fill(0, batch.targets, True)
    shape = (len(absent), 1 + int(batch.places.max()) if len(batch.places) else 1)
    scores = torch.full(shape, IMPOSSIBLE, device=absent.device)
    scores[batch.owners, batch.places] = unit_scores
    right = torch.zeros_like(scores, dtype=torch.bool)
    right[batch.owners, batch.places] = batch.right

    total = scores.logsumexp(1)
    sense = total - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    log_odds = total - absent
    presence = functional.binary_cross_entropy_with_logits(log_odds, is_target.float(), reduction="none")
    presence = presence * torch.where(batch.optional, 1, presence_weight)
    can_be_right = right.any(1)
    named = right.gather(1, scores.argmax(1, keepdim=True))[:, 0]
    return Outcome(
        sense[can_be_right].sum() + presence[can_be_right | ~is_target].sum(),
        {
            names[0]: counts_of((log_odds > 0) & batch.optional, is_target & batch.optional),
            names[1]: accuracy_counts(named[is_target]),
        },
    )


def counts_of(predicted: Tensor, gold: Tensor) -> Tensor:
    return torch.stack([(predicted & gold).sum(), predicted.sum(), gold.sum()])


def accuracy_counts(is_right: Tensor) -> Tensor:
    """Counts whose F1 is the share that is right."""
    return torch.stack([is_right.sum(), *[torch.ones_like(is_right).sum()] * 2])
