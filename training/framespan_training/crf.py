"""A linear-chain CRF over the BIO paths of one frame (Yang and Mitchell 2017, Equations 1 and 4).

Label 0 is O, 2r + 1 is B of role r, and 2r + 2 is I of role r. A path scores the sum of its emissions
and transitions. Moving to O scores 0, so padding that allows only O changes nothing.
"""

import torch
from torch import Tensor

IMPOSSIBLE = -1e4


def emission_table(scores: Tensor, allowed: Tensor) -> Tensor:
    """From B and I scores [batch, tokens, roles, 2] and their mask, to [batch, tokens, labels]."""
    return torch.nn.functional.pad(scores.masked_fill(~allowed[..., None], IMPOSSIBLE).flatten(2), (1, 0))


def transition_table(weights: Tensor, role_count: int) -> Tensor:
    """Gives [from, to] from four weights: B to I, I to I, a role to another's B, a role to its own B."""
    labels = torch.arange(2 * role_count + 1, device=weights.device)
    source, goal = labels[:, None], labels[None, :]
    same_role = (source - 1) // 2 == (goal - 1) // 2
    to_inside = torch.where(same_role, torch.where(source % 2 == 1, weights[0], weights[1]), IMPOSSIBLE)
    to_begin = torch.where(source == 0, 0, torch.where(same_role, weights[3], weights[2]))
    return torch.where(goal == 0, 0, torch.where(goal % 2 == 1, to_begin, to_inside))


def _arrivals(emissions: Tensor, transitions: Tensor, first: Tensor) -> Tensor:
    """The log of the summed paths that reach each label of each token, before its own emission."""
    peaks = emissions.detach().amax(-1, keepdim=True)
    # Plain products in double precision are several times faster than sums of logarithms.
    factors, steps = (emissions - peaks).double().exp(), transitions.double().exp()
    arrivals, totals = [first.double().exp().expand(len(emissions), -1)], []
    for factor in factors.unbind(1)[:-1]:
        reached = arrivals[-1] * factor
        totals.append(reached.detach().sum(-1, keepdim=True))
        arrivals.append(reached / totals[-1] @ steps)
    scales = torch.stack([torch.ones_like(factors[:, 0, :1]), *totals], 1).log()
    shifts = scales.cumsum(1) + peaks.cumsum(1) - peaks
    return ((torch.stack(arrivals, 1) + 1e-300).log() + shifts).float()


def log_partition(emissions: Tensor, transitions: Tensor) -> Tensor:
    return (_arrivals(emissions, transitions, transitions[0])[:, -1] + emissions[:, -1]).logsumexp(-1)


def path_score(emissions: Tensor, transitions: Tensor, labels: Tensor) -> Tensor:
    before = torch.nn.functional.pad(labels[:, :-1], (1, 0))
    return (emissions.gather(2, labels[..., None])[..., 0] + transitions[before, labels]).sum(1)


def span_marginals(emissions: Tensor, transitions: Tensor) -> Tensor:
    """Equation 4: [batch, first token, last token, roles], the probability that the span has the role."""
    opening, closing, by_extent = span_terms(emissions, transitions)
    return (opening[:, :, None] + closing[:, None] + by_extent[..., None]).exp()


@torch.no_grad()
def span_terms(emissions: Tensor, transitions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The three terms that add up to the logarithm of a span's marginal.

    They are by first token [batch, tokens, roles], by last token (the same), and by both [tokens, tokens].
    """
    alpha = _arrivals(emissions, transitions, transitions[0]) + emissions
    beta = _arrivals(emissions.flip(1), transitions.T, torch.zeros_like(transitions[0])).flip(1)
    # The ways to go on after a span are the same from its B and from its I: any label but that I.
    leaving = transitions[1::2].clone()
    leaving[:, 2::2] = IMPOSSIBLE
    ahead = (emissions + beta)[:, 1:].double()
    peaks = ahead.amax(-1, keepdim=True)
    after = ((ahead - peaks).exp() @ leaving.double().exp().T).log() + peaks
    after = torch.nn.functional.pad(after.float(), (0, 0, 0, 1)) - alpha[:, -1].logsumexp(-1)[:, None, None]
    begin_to_inside, inside_to_inside = transitions[1, 2], transitions[2, 2]
    inside = (emissions[..., 2::2] + inside_to_inside).cumsum(1)
    positions = torch.arange(emissions.shape[1], device=emissions.device)
    extent = positions[None, :] - positions[:, None]
    by_extent = torch.where(extent < 0, -torch.inf, (extent > 0) * (begin_to_inside - inside_to_inside))
    return alpha[..., 1::2] - inside, inside + after, by_extent
