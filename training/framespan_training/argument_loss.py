"""The loss of the span network: that of the CRF (Equation 1) and that of the relational head (Equation 6)."""

import torch
from torch import Tensor

from . import crf
from .batches import InstanceBatch
from .chance import uniform
from .distillation import distillation_loss, role_counts, role_log_odds
from .losses import Outcome
from .network import Network, rows

# How many spans the relational head sees for each instance, the gold ones included.
SPANS_PER_INSTANCE = 12
RELATIONAL_WEIGHT = 0.5


def argument_outcome(
    network: Network, tokens: Tensor, pairs: Tensor, batch: InstanceBatch, distillation: float, name: str
) -> Outcome:
    targets = (tokens[batch.sentences, batch.firsts] + tokens[batch.sentences, batch.lasts]) / 2
    states = network.sequence.read(
        tokens, pairs, targets, batch.sentences, batch.firsts, batch.marks, batch.lengths
    )
    frames, roles = network.frame_vectors(batch.frames), network.role_vectors(batch.roles)
    in_sentence = torch.arange(states.shape[1], device=states.device) < batch.lengths[:, None]
    emissions = crf.emission_table(
        network.sequence(states, frames, roles), in_sentence[..., None] & batch.role_mask[:, None]
    )
    transitions = crf.transition_table(network.sequence.transitions, roles.shape[1])
    sequence = crf.log_partition(emissions, transitions) - crf.path_score(
        emissions, transitions, batch.labels
    )

    opening, closing, by_extent = crf.span_terms(emissions, transitions)
    best_roles = torch.stack([(row[:, None] + closing).amax(-1) for row in opening.unbind(1)], 1) + by_extent
    gold = torch.zeros(best_roles.shape, dtype=torch.long, device=states.device)
    instance, role, first, last = batch.arguments.unbind(1)
    gold[instance, first, last] = role + 1
    firsts, lasts, is_span = _sample_spans(best_roles, gold > 0, in_sentence, network.training)
    chosen = (torch.arange(len(gold), device=gold.device)[:, None], firsts, lasts)
    marginals = (rows(opening, firsts) + rows(closing, lasts) + by_extent[firsts, lasts, None]).exp()
    # Equation 5: the empty role has what the others leave.
    teacher = torch.cat([(1 - marginals.sum(-1, keepdim=True)).clamp(min=0), marginals], -1)
    student = role_log_odds(network.relational(states, firsts, lasts + 1, frames, roles), batch.role_mask)
    relational = distillation_loss(student, gold[chosen], teacher, distillation)[is_span].sum()

    def counts(probabilities: Tensor) -> Tensor:
        return role_counts(probabilities.argmax(-1) * is_span, gold[chosen], (gold > 0).sum())

    return Outcome(
        sequence.sum() + RELATIONAL_WEIGHT * relational,
        {f"{name} by the CRF": counts(teacher), f"{name} by the relational head": counts(student)},
    )


def _sample_spans(
    log_likelihood: Tensor, is_gold: Tensor, in_sentence: Tensor, training: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """Gives the first and last tokens of the CRF's likeliest spans, and which of those are real.

    On its own training data the CRF is nearly always right, unlike later. So in training the spans are
    sampled (by Gumbel noise) and not just ranked, and the gold ones are always among them.
    """
    keys = log_likelihood.clamp(min=-30)
    if training:
        gumbel = -(-uniform(*keys.shape).clamp(min=1e-12).log()).log()
        keys = (keys + gumbel.to(keys.device)).masked_fill(is_gold, torch.inf)
    length = keys.shape[1]
    is_span = (in_sentence[:, None, :] & in_sentence[:, :, None]).triu()
    best, places = (
        keys.masked_fill(~is_span, -torch.inf).flatten(1).topk(min(SPANS_PER_INSTANCE, length * length))
    )
    places = places * (best > -torch.inf)
    return places // length, places % length, best > -torch.inf
