"""What training minimises: a loss for each head."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn import functional

from . import crf
from .batches import FrameBatch, TextBatch, UnitChoices, frame_batch, text_batch, tree_batch
from .distillation import distillation_loss, role_counts, role_log_odds
from .examples import Example
from .labels import Labels
from .network import Network

# How many spans the relational head sees for each instance, the gold ones included.
SPANS_PER_INSTANCE = 12
# The weight of the loss over all frames, which teaches the frames of words that the lexicon lacks.
OPEN_FRAME_WEIGHT = 0.3
RELATIONAL_WEIGHT = 0.5
# Makes a batch of trees pull on the encoder about as hard as a batch of frames.
SYNTAX_WEIGHT = 4
HIDDEN_PIECE_SHARE = 0.03
UNCASED_SENTENCE_SHARE = 0.1


@dataclass(frozen=True)
class Outcome:
    loss: Tensor
    # For each measure: right, predicted and gold. A guide to progress, rougher than `framespan eval`.
    counts: dict[str, Tensor]


def outcome_of(network: Network, labels: Labels, examples: Sequence[Example], distillation: float) -> Outcome:
    """The loss is for each instance, or for each token of a tree."""
    device = network.frames.base.device
    with device:
        text = (
            _with_noise(text_batch(examples), labels.mask_piece) if network.training else text_batch(examples)
        )
        gold = tree_batch(examples) if "tree" in examples[0] else frame_batch(examples, labels)
    states, attention = network.encoder(text.pieces, text.cases, text.mask)
    tokens, pairs = network.tokens(states, attention, text.first_pieces, text.last_pieces)
    if isinstance(gold, FrameBatch):
        return _framenet_outcome(network, tokens, pairs, gold, distillation)
    return _syntax_outcome(network, tokens, pairs, text.lengths, gold)


def _with_noise(text: TextBatch, mask_piece: int) -> TextBatch:
    """Hides a few pieces, and the case of a few sentences, as when people type all in one case."""
    hidden = torch.rand(text.pieces.shape) < HIDDEN_PIECE_SHARE
    cased = torch.rand(len(text.cases), 1) >= UNCASED_SENTENCE_SHARE
    return replace(text, pieces=text.pieces.masked_fill(hidden, mask_piece), cases=text.cases * cased)


def _syntax_outcome(
    network: Network, tokens: Tensor, pairs: Tensor, lengths: Tensor, trees: Tensor
) -> Outcome:
    is_token = trees[..., 2] >= 0
    tags, lemma_rules, arcs, relations = network.syntax(tokens, pairs, lengths, trees[..., 2].clamp(min=0))
    choices = [tags, lemma_rules, arcs.masked_fill(~is_token[:, None], crf.IMPOSSIBLE), relations]
    losses, right = [], []
    for scores, gold in zip(choices, trees.unbind(-1), strict=True):
        losses.append(
            functional.cross_entropy(scores.flatten(0, 1), gold.flatten(), ignore_index=-1, reduction="sum")
        )
        right.append(scores.argmax(-1) == gold)
    measures = {"tags": right[0], "lemmas": right[1], "labelled arcs": right[2] & right[3]}
    return Outcome(
        SYNTAX_WEIGHT * torch.stack(losses).sum() / lengths.sum(),
        {name: torch.stack([hits.sum(), lengths.sum(), lengths.sum()]) for name, hits in measures.items()},
    )


def _framenet_outcome(
    network: Network, tokens: Tensor, pairs: Tensor, batch: FrameBatch, distillation: float
) -> Outcome:
    candidates = (tokens[batch.sentences, batch.firsts] + tokens[batch.sentences, batch.lasts]) / 2
    frame_vectors = network.frames.table()
    all_frames, absent, units = network.targets(
        candidates, frame_vectors, batch.owners, batch.units, batch.features
    )
    frames = frame_outcome(all_frames, absent, units, batch)
    targets = batch.targets
    read = network.sequence.read(
        tokens,
        pairs,
        candidates[targets],
        batch.sentences[targets],
        batch.firsts[targets],
        batch.marks,
        batch.lengths,
    )
    arguments = _argument_outcome(network, read, frame_vectors[batch.frames], batch, distillation)
    return Outcome((frames.loss + arguments.loss) / len(targets), frames.counts | arguments.counts)


def frame_outcome(all_frames: Tensor, absent: Tensor, unit_scores: Tensor, batch: UnitChoices) -> Outcome:
    """Each candidate chooses among "no target" (column 0) and its lexical units."""
    is_target = torch.zeros_like(batch.optional).index_fill(0, batch.targets, True)
    shape = (len(absent), 2 + int(batch.places.max()) if len(batch.places) else 2)
    scores = absent.new_full(shape, crf.IMPOSSIBLE)
    scores[:, 0] = absent.masked_fill(~batch.optional, crf.IMPOSSIBLE)
    scores[batch.owners, batch.places + 1] = unit_scores
    right = torch.zeros_like(scores, dtype=torch.bool)
    right[:, 0] = ~is_target
    right[batch.owners, batch.places + 1] = batch.right
    choice = scores.logsumexp(1) - scores.masked_fill(~right, crf.IMPOSSIBLE).logsumexp(1)
    open_frames = functional.cross_entropy(all_frames[batch.targets], batch.frames, reduction="sum")
    found = scores.softmax(1)[:, 0] < 0.5
    named = right[:, 1:].gather(1, scores[:, 1:].argmax(1, keepdim=True))[:, 0]
    return Outcome(
        choice[right.any(1)].sum() + OPEN_FRAME_WEIGHT * open_frames,
        {
            "targets": _counts(found & batch.optional, is_target),
            "frames": torch.stack([named.sum(), *[is_target.sum()] * 2]),
        },
    )


def _argument_outcome(
    network: Network, states: Tensor, frames: Tensor, batch: FrameBatch, distillation: float
) -> Outcome:
    roles = network.roles(batch.roles)
    in_sentence = torch.arange(states.shape[1], device=states.device) < batch.lengths[:, None]
    emissions = crf.emission_table(
        network.sequence(states, frames, roles), in_sentence[..., None] & batch.role_mask[:, None]
    )
    transitions = crf.transition_table(network.sequence.transitions, roles.shape[1])
    sequence = crf.log_partition(emissions, transitions) - crf.path_score(
        emissions, transitions, batch.labels
    )

    marginals = crf.span_marginals(emissions, transitions)
    gold = torch.zeros(marginals.shape[:3], dtype=torch.long, device=states.device)
    instance, role, first, last = batch.arguments.unbind(1)
    gold[instance, first, last] = role + 1
    firsts, lasts, is_span = _sample_spans(marginals.sum(-1), gold > 0, in_sentence, network.training)
    chosen = (torch.arange(len(gold), device=gold.device)[:, None], firsts, lasts)
    # Equation 5: the empty role has what the others leave.
    teacher = torch.cat([(1 - marginals[chosen].sum(-1, keepdim=True)).clamp(min=0), marginals[chosen]], -1)
    scores = network.relational(states, firsts, lasts + 1, frames, roles)
    student = role_log_odds(scores, batch.role_mask)
    relational = distillation_loss(student, gold[chosen], teacher, distillation)[is_span].sum()

    def counts(probabilities: Tensor) -> Tensor:
        return role_counts(probabilities.argmax(-1) * is_span, gold[chosen], (gold > 0).sum())

    return Outcome(
        sequence.sum() + RELATIONAL_WEIGHT * relational,
        {"crf": counts(teacher), "relational": counts(student)},
    )


def _sample_spans(
    likelihood: Tensor, is_gold: Tensor, in_sentence: Tensor, training: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """Gives the first and last tokens of the CRF's likeliest spans, and which of those are real.

    On its own training data the CRF is nearly always right, unlike later. So in training the spans are
    sampled (by Gumbel noise) and not just ranked, and the gold ones are always among them.
    """
    keys = (likelihood + 1e-12).log()
    if training:
        keys = (keys - torch.empty_like(keys).exponential_().log()).masked_fill(is_gold, torch.inf)
    length = keys.shape[1]
    is_span = (in_sentence[:, None, :] & in_sentence[:, :, None]).triu()
    best, places = (
        keys.masked_fill(~is_span, -torch.inf).flatten(1).topk(min(SPANS_PER_INSTANCE, length * length))
    )
    places = places * (best > -torch.inf)
    return places // length, places % length, best > -torch.inf


def _counts(predicted: Tensor, gold: Tensor) -> Tensor:
    return torch.stack([(predicted & gold).sum(), predicted.sum(), gold.sum()])
