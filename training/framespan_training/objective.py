"""What training minimises for one batch: a loss for each layer that its examples have."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from .argument_loss import argument_outcome
from .batches import (
    Instance,
    frame_instances,
    instance_batch,
    predicate_batch,
    target_batch,
    text_batch,
    tree_batch,
    vector,
)
from .chance import generator
from .crf import IMPOSSIBLE
from .encoder import half_precision
from .examples import Example
from .labels import Labels
from .losses import Outcome, accuracy_counts, choice_outcome, frame_outcome
from .mention_loss import link_outcome, mention_outcome
from .network import Network
from .schedule import groups_of_like_length

# The loss of a layer is its mean over the batch's targets, tokens or mentions, times its weight.
WEIGHTS = {"frames": 1, "syntax": 3, "predicates": 1, "factuality": 0.7, "mentions": 0.7, "links": 0.7}
# A layer with fewer items than this in a batch counts for less, so that no item gets a step to itself.
MIN_ITEMS = 16
# Frames that are inferred from rolesets are sometimes wrong.
INFERRED_FRAME_WEIGHT = 0.3
# How far an example sentence counts as evidence that its word is a target. Annotators of full text passed
# over many words that do evoke a frame, and this weighs against learning to do the same.
PRESENCE_WEIGHT = 0.15
# This share of predicates is read under the first roleset, which stands for the verbs that PropBank lacks.
UNKNOWN_ROLESET_SHARE = 0.03


class Objective:
    """Adds up the losses of one batch, whose sentences may go through the encoder in several groups."""

    def __init__(self, network: Network, labels: Labels, distillation: float) -> None:
        self.network, self.labels, self.distillation = network, labels, distillation
        self.losses: dict[str, Tensor] = {}
        self.items: dict[str, int] = {}
        self.counts: dict[str, Tensor] = {}
        # For each mention: its sentence's place in the batch, its start, its negated end, and its entity.
        self.mentions: list[tuple[int, int, int, int]] = []
        self.mention_vectors: list[Tensor] = []

    def outcome(self, examples: Sequence[Example]) -> Outcome:
        for places in groups_of_like_length(examples):
            self._add_group([examples[place] for place in places], places)
        if self.network.antecedents and self.mentions and "document" in examples[0]:
            order = sorted(range(len(self.mentions)), key=self.mentions.__getitem__)
            vectors = torch.cat(self.mention_vectors)[order]
            entities = vector([self.mentions[place][3] for place in order])
            self._add("links", link_outcome(self.network.antecedents, vectors, entities), len(order))
        weights = WEIGHTS | ({"frames": INFERRED_FRAME_WEIGHT} if "predicates" in self.losses else {})
        means = [
            weights[name] * loss / max(self.items[name], MIN_ITEMS) for name, loss in self.losses.items()
        ]
        return Outcome(sum(means, torch.zeros((), requires_grad=True)), self.counts)

    def _add(self, layer: str, outcome: Outcome, items: int = 0) -> None:
        self.losses[layer] = self.losses.get(layer, 0) + outcome.loss
        self.items[layer] = self.items.get(layer, 0) + items
        for name, counts in outcome.counts.items():
            self.counts[name] = self.counts.get(name, 0) + counts

    def _add_group(self, examples: Sequence[Example], places: Sequence[int]) -> None:
        network, text = self.network, text_batch(examples)
        with half_precision(text.pieces.device):
            states, attention = network.encoder(text.pieces, text.cases, text.mask)
            tokens, pairs = network.tokens(states, attention, text.first_pieces, text.last_pieces)
        # The heads meet new shapes in every batch. Compiling bfloat16 kernels for those would not pay.
        tokens, pairs = tokens.float(), pairs.float()

        def has(key: str) -> bool:
            return any(example.get(key) for example in examples)

        def add_arguments(layer: str, instances: Sequence[Instance], name: str) -> None:
            if instances:
                batch = instance_batch(instances, text.lengths)
                self._add(layer, argument_outcome(network, tokens, pairs, batch, self.distillation, name))

        if has("tree"):
            self._add_syntax(tokens, pairs, text.lengths, tree_batch(examples))
        if has("candidates"):
            self._add_frames(tokens, examples)
            add_arguments("frames", frame_instances(examples, self.labels), "roles")
        if has("predicates"):
            self._add_predicates(tokens, pairs, examples)
            add_arguments("predicates", self._predicate_instances(examples), "PropBank roles")
        if has("happened"):
            self._add_factuality(tokens, examples)
        if network.mentions and "mentions" in examples[0]:
            outcome, vectors = mention_outcome(network.mentions, tokens, pairs, text.lengths, examples)
            self._add("mentions", outcome, len(vectors))
            self.mention_vectors.append(vectors)
            for place, example in zip(places, examples, strict=True):
                self.mentions += [
                    (place, start, -end, entity) for start, end, _, entity in example["mentions"]
                ]

    def _add_syntax(self, tokens: Tensor, pairs: Tensor, lengths: Tensor, trees: Tensor) -> None:
        is_token = trees[..., 2] >= 0
        tags, rules, arcs, relations = self.network.syntax(tokens, pairs, lengths, trees[..., 2].clamp(min=0))
        choices = [tags, rules, arcs.masked_fill(~is_token[:, None], IMPOSSIBLE), relations]
        losses, right = [], []
        for scores, gold in zip(choices, trees[is_token].unbind(-1), strict=True):
            losses.append(functional.cross_entropy(scores[is_token], gold, ignore_index=-1, reduction="sum"))
            right.append(scores[is_token].argmax(-1) == gold)
        measures = {"tags": right[0], "lemmas": right[1], "labelled arcs": right[2] & right[3]}
        counts = {name: accuracy_counts(hits) for name, hits in measures.items()}
        self._add("syntax", Outcome(torch.stack(losses).sum(), counts), int(is_token.sum()))

    def _add_frames(self, tokens: Tensor, examples: Sequence[Example]) -> None:
        batch = target_batch(examples)
        candidates = (tokens[batch.sentences, batch.firsts] + tokens[batch.sentences, batch.lasts]) / 2
        features = batch.features.view(-1, self.labels.unit_feature_count)
        all_frames, absent, units = self.network.targets(
            candidates, self.network.frames.table(), batch.owners, batch.units, features
        )
        outcome = frame_outcome(all_frames, absent, units, batch, PRESENCE_WEIGHT)
        self._add("frames", outcome, len(batch.targets))

    def _add_predicates(self, tokens: Tensor, pairs: Tensor, examples: Sequence[Example]) -> None:
        head, rolesets = self.network.predicates, self.network.rolesets
        assert head and rolesets
        batch, lasts = predicate_batch(examples)
        features = batch.features.view(-1, head.feature_weights.out_features)
        words = batch.sentences, batch.firsts
        absent, scores = head(tokens, pairs, words, batch.owners, rolesets(batch.units), lasts, features)
        outcome = choice_outcome(absent, scores, batch, ("predicates", "rolesets"), PRESENCE_WEIGHT)
        self._add("predicates", outcome, len(batch.targets))

    def _predicate_instances(self, examples: Sequence[Example]) -> list[Instance]:
        labels, instances = self.labels, []
        assert labels.propbank
        for sentence, example in enumerate(examples):
            for word in example.get("predicates", []):
                if "gold" not in word or word["gold"].get("unfinished"):
                    continue
                is_hidden = self.network.training and generator().random() < UNKNOWN_ROLESET_SHARE
                roleset = 0 if is_hidden else word["gold"]["roleset"]
                by_label = labels.propbank.roleset_roles[roleset]
                roles = [role for role in by_label if role >= 0]
                arguments = [
                    [roles.index(by_label[label]), start, end]
                    for label, start, end in word["gold"]["arguments"]
                    if by_label[label] >= 0
                ]
                numbers = [len(labels.roles) + role for role in roles]
                instances.append(
                    Instance(sentence, word["tokens"], len(labels.frames) + roleset, numbers, arguments)
                )
        return instances

    def _add_factuality(self, tokens: Tensor, examples: Sequence[Example]) -> None:
        assert self.network.factuality
        rows = [
            (sentence, *row) for sentence, each in enumerate(examples) for row in each.get("happened", [])
        ]
        sentences, words, shares = (torch.tensor(column) for column in zip(*rows, strict=True))
        log_odds = self.network.factuality(tokens[sentences, words])
        loss = functional.binary_cross_entropy_with_logits(log_odds, shares.float(), reduction="sum")
        is_clear = (shares - 0.5).abs() > 0.3
        counts = {"happened": accuracy_counts(((log_odds > 0) == (shares > 0.5))[is_clear])}
        self._add("factuality", Outcome(loss, counts), len(rows))
