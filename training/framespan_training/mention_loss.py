"""The losses of finding mentions, typing them, and linking them within a passage."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from .batches import table
from .crf import IMPOSSIBLE
from .examples import Example
from .losses import Outcome, accuracy_counts, counts_of
from .mentions import MAX_ANTECEDENTS, AntecedentHead, MentionHead


def mention_outcome(
    head: MentionHead, tokens: Tensor, pairs: Tensor, lengths: Tensor, examples: Sequence[Example]
) -> tuple[Outcome, Tensor]:
    """Also gives the vector of each gold mention, in the order of the examples."""
    rows = [[sentence, *row] for sentence, example in enumerate(examples) for row in example["mentions"]]
    sentences, firsts, ends, types, _ = table(rows, 5).unbind(1)
    scores = head.span_scores(tokens, pairs)
    gold = torch.zeros_like(scores, dtype=torch.bool)
    gold[sentences, firsts, ends - 1] = True

    positions = torch.arange(scores.shape[1], device=scores.device)
    first, last = positions[:, None], positions
    known = (first <= last) & (last < lengths[:, None, None])
    if not examples[0]["hasAllMentions"]:
        # An unmarked span may be a mention of another type, unless it crosses the edge of a marked one.
        start, end = firsts[:, None, None], ends[:, None, None] - 1
        crosses = ((first < start) & (start <= last) & (last < end)) | (
            (start < first) & (first <= end) & (end < last)
        )
        known &= gold | (torch.zeros_like(scores).index_add(0, sentences, crosses.float()) > 0)
    finding = functional.binary_cross_entropy_with_logits(scores[known], gold[known].float(), reduction="sum")

    type_scores, vectors = head(tokens, pairs, sentences, firsts, ends - 1)
    typing = functional.cross_entropy(type_scores, types, reduction="sum")
    counts = {
        "mentions": counts_of(known & (scores > 0), gold),
        "types of mention": accuracy_counts(type_scores.argmax(-1) == types),
    }
    return Outcome(finding + typing, counts), vectors


def link_outcome(head: AntecedentHead, vectors: Tensor, entities: Tensor) -> Outcome:
    """Each mention chooses an earlier one of its entity, or none, which scores 0. They come in text order."""
    places = torch.arange(len(vectors), device=vectors.device)
    antecedents = places[:, None] - 1 - places[:MAX_ANTECEDENTS]
    exists, antecedents = antecedents >= 0, antecedents.clamp(min=0)
    scores = functional.pad(head(vectors, antecedents).masked_fill(~exists, IMPOSSIBLE), (1, 0))
    corefers = exists & (entities[antecedents] == entities[:, None])
    right = torch.cat([~corefers.any(1, keepdim=True), corefers], 1)
    loss = scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    best = scores.argmax(1)
    is_right = right[places, best] & (best > 0)
    return Outcome(
        loss.sum(), {"links": torch.stack([is_right.sum(), (best > 0).sum(), corefers.any(1).sum()])}
    )
