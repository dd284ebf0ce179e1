from itertools import product

import pytest
import torch

from framespan_training import crf


def all_paths(length, role_count):
    """Every labelling in which an I follows its own B or I."""
    paths = product(range(2 * role_count + 1), repeat=length)
    return [
        path
        for path in paths
        if all(
            label == 0 or label % 2 == 1 or before in (label - 1, label)
            for before, label in zip((0, *path), path, strict=False)
        )
    ]


@pytest.mark.parametrize(("length", "role_count", "seed"), list(product([1, 2, 4], [1, 2], range(3))))
def test_matches_enumeration_whatever_the_padding(length, role_count, seed):
    torch.manual_seed(seed)
    allowed = torch.zeros(1, length + seed, role_count + seed, dtype=torch.bool)
    allowed[:, :length, :role_count] = True
    scores = (3 * torch.randn(*allowed.shape, 2)).requires_grad_()
    emissions = crf.emission_table(scores, allowed)
    transitions = crf.transition_table(torch.randn(4), role_count + seed)
    paths = torch.nn.functional.pad(torch.tensor(all_paths(length, role_count)), (0, seed))
    path_scores = crf.path_score(emissions.expand(len(paths), -1, -1), transitions, paths)

    ours, theirs = crf.log_partition(emissions, transitions)[0], path_scores.logsumexp(0)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad(total, scores, retain_graph=True)[0] for total in (ours, theirs))
    )

    expected = torch.zeros(length + seed, length + seed, role_count + seed)
    for path, probability in zip(paths.tolist(), path_scores.detach().softmax(0), strict=True):
        for first, label in enumerate(path):
            if label % 2 == 1:
                last = next(token for token in range(first, len(path)) if [*path, 0][token + 1] != label + 1)
                expected[first, last, label // 2] += probability
    torch.testing.assert_close(crf.span_marginals(emissions, transitions)[0], expected, atol=1e-4, rtol=0)
