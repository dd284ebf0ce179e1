from collections import defaultdict

import onnxruntime
import pytest
import torch

from framespan_training.batches import frame_instances, instance_batch, target_batch, text_batch
from framespan_training.bundle import load_network, save_network
from framespan_training.encoder import Encoder, EncoderShape
from framespan_training.labels import Labels, PropBankLabels
from framespan_training.network import Network
from framespan_training.weights import average_weights

LABELS = Labels(
    frames=[{"description": [], "traits": ["all", name]} for name in "ab"],
    roles=[{"description": [], "traits": ["all", name]} for name in "vwxyz"],
    first_roles=[0, 2, 5],
    unit_frames=[0, 1, 1],
    unit_classes=[0, 0, 1],
    unit_feature_count=2,
    tag_count=3,
    lemma_rule_count=4,
    relation_count=5,
    propbank=PropBankLabels(
        rolesets=[{"description": [], "traits": [name]} for name in "pq"],
        roles=[{"description": [], "traits": [name]} for name in "rst"],
        roleset_roles=[[1, 0], [2, 0]],
        role_labels=[1, 0, 0],
        feature_count=3,
    ),
    has_factuality=True,
    mention_type_count=3,
)


def target(tokens, frame):
    gold = {"frame": frame, "units": [], "arguments": []}
    return {
        "tokens": tokens,
        "units": [frame, 2],
        "features": [[0.5, 1], [2, 0]],
        "optional": True,
        "gold": gold,
    }


EXAMPLES = [
    {
        "pieces": [2, 5, 6, 7, 8, 9, 3],
        "cases": [0, 1, 1, 0, 2, 0, 0],
        "bounds": [1, 3, 4, 5, 6],
        "candidates": [target([0], 0), target([1, 3], 1)],
    },
    {"pieces": [2, 9, 5, 3], "cases": [0, 0, 0, 0], "bounds": [1, 2, 3], "candidates": [target([1], 1)]},
]


@pytest.fixture(scope="module")
def trained():
    torch.manual_seed(0)
    network = Network(Encoder(EncoderShape(10, 16, 32, 64, 2, 2)), LABELS).eval()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += 0.05 * torch.randn_like(parameter)
    return network


@pytest.fixture(scope="module")
def bundle(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    save_network(trained, folder)
    return folder


def packed_inputs(examples):
    columns, pairs_before = defaultdict(list), 0
    for example in examples:
        start, length, bounds = len(columns["pieces"]), len(example["pieces"]), example["bounds"]
        columns["pieces"] += example["pieces"]
        columns["cases"] += example["cases"]
        columns["positions"] += range(length)
        columns["extents"].append([start, start + length])
        columns["firstPieces"] += [start + bound for bound in bounds[:-1]]
        columns["lastPieces"] += [start + bound - 1 for bound in bounds[1:]]
        columns["tokenPairs"] += [pairs_before + a * length + b for a in bounds[:-1] for b in bounds[:-1]]
        pairs_before += length * length
    return {name: torch.tensor(column) for name, column in columns.items()}


@torch.no_grad()
def runs_of(network):
    """For each graph, its inputs and what PyTorch makes of them."""
    text, words = text_batch(EXAMPLES), target_batch(EXAMPLES)
    batch = instance_batch(frame_instances(EXAMPLES, LABELS), text.lengths)
    tokens, pairs = network.tokens(
        *network.encoder(text.pieces, text.cases, text.mask), text.first_pieces, text.last_pieces
    )
    heads = torch.tensor([[1, 1, 3, 1], [0, 0, 0, 0]])
    tags, lemma_rules, arcs, relations = network.syntax(tokens, pairs, text.lengths, heads)
    candidates = (tokens[batch.sentences, batch.firsts] + tokens[batch.sentences, batch.lasts]) / 2
    frames, absent, units = network.targets(
        candidates, network.frames.table(), words.owners, words.units, words.features
    )
    states = network.sequence.read(
        tokens, pairs, candidates, batch.sentences, batch.firsts, batch.marks, batch.lengths
    )
    vectors = network.frames(batch.frames), network.roles(batch.roles)
    begin, inside = network.sequence(states, *vectors).unbind(-1)
    starts, ends = torch.tensor([[0, 1], [2, 0], [0, 1]]), torch.tensor([[1, 4], [3, 4], [2, 2]])
    targets = {"tokens": tokens, "sentences": batch.sentences, "firsts": batch.firsts, "lasts": batch.lasts}
    instances = {"owners": torch.arange(3), "frames": batch.frames, "roles": batch.roles}
    # Rolesets and their roles are numbered after the two frames and their five roles.
    rolesets, roleset_roles = torch.tensor([3, 2, 3]), torch.tensor([[7, 5], [6, 5], [7, 5]])
    by_roleset = network.sequence(
        states, network.frame_vectors(rolesets), network.role_vectors(roleset_roles)
    )
    read = {"pairs": pairs, "marks": batch.marks, "lengths": batch.lengths}
    options = {
        "owners": torch.tensor([0, 1, 1, 2]),
        "rolesets": torch.tensor([0, 0, 1, 1]),
        "lasts": torch.tensor([0, 1, 3, 1]),
        "features": torch.tensor([[0.0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 1]]),
    }
    no_predicate, option_scores = network.predicates(
        tokens,
        pairs,
        (batch.sentences, batch.firsts),
        options["owners"],
        network.rolesets(options["rolesets"]),
        options["lasts"],
        options["features"],
    )
    types, mention_vectors = network.mentions(tokens, pairs, batch.sentences, batch.firsts, batch.lasts)
    span_scores = network.mentions.span_scores(tokens, pairs)
    return {
        "predicates": (
            targets | options | {"pairs": pairs},
            {"absentScores": no_predicate[:, None], "optionScores": option_scores[:, None]},
        ),
        "factuality": (
            targets,
            {"happened": network.factuality(tokens[batch.sentences, batch.firsts])[:, None]},
        ),
        "mention-spans": (
            targets | {"pairs": pairs},
            {"scores": span_scores[batch.sentences, batch.firsts, batch.lasts, None]},
        ),
        "mentions": (targets | {"pairs": pairs}, {"types": types, "vectors": mention_vectors}),
        "sequence under rolesets": (
            targets | instances | read | {"frames": rolesets, "roles": roleset_roles},
            {"begin": by_roleset[..., 0], "inside": by_roleset[..., 1]},
        ),
        "encoder": (
            {
                "pieces": text.pieces,
                "cases": text.cases,
                "mask": text.mask.long(),
                "firstPieces": text.first_pieces,
                "lastPieces": text.last_pieces,
            },
            {"tokens": tokens, "pairs": pairs},
        ),
        "packed-encoder": (
            packed_inputs(EXAMPLES),
            {
                "tokens": torch.cat([tokens[0], tokens[1, :2]]),
                "pairs": torch.cat([pairs[0].flatten(0, 1), pairs[1, :2, :2].flatten(0, 1)]),
            },
        ),
        "syntax": (
            {"tokens": tokens, "pairs": pairs, "lengths": text.lengths},
            {"tags": tags, "lemmaRules": lemma_rules, "arcs": arcs},
        ),
        # Its states are those of the graph before it.
        "relations": ({"pairs": pairs, "heads": heads}, {"relations": relations}),
        "targets": (
            targets | {"owners": words.owners, "units": words.units, "features": words.features},
            {"frameScores": frames, "absentScores": absent[:, None], "unitScores": units[:, None]},
        ),
        "sequence": (
            targets | instances | read,
            {"states": states, "begin": begin, "inside": inside, "transitions": network.sequence.transitions},
        ),
        "relational": (
            instances | {"states": states, "starts": starts, "ends": ends},
            {"scores": network.relational(states, starts, ends, *vectors)},
        ),
    }


def assert_near(actual, expected, name, tolerance):
    """Compares all but the padding, which is past the second token of the last row."""
    gap = (actual - expected).abs()
    if gap.dim() > 2 and gap.shape[1] == 4:
        gap[-1, 2:] = 0
        if name in ("pairs", "arcs"):
            gap[-1, :, 2:] = 0
    assert gap.max() <= tolerance * expected.abs().max().clamp(min=0.25), name


@pytest.mark.parametrize(("kind", "tolerance"), [("float", 1e-4), ("int8", 0.05)])
def test_onnx_agrees_with_pytorch(bundle, kind, tolerance):
    results = {}
    for graph, (inputs, expected) in runs_of(load_network(bundle, LABELS).eval()).items():
        if graph == ("encoder" if kind == "int8" else "packed-encoder"):
            continue
        session = onnxruntime.InferenceSession(bundle / f"{graph.split()[0]}.{kind}.onnx")
        given = {item.name: (results | inputs)[item.name] for item in session.get_inputs()}
        feeds = {
            name: (value if value.is_floating_point() else value.int()).numpy()
            for name, value in given.items()
        }
        outputs = zip(session.get_outputs(), session.run(None, feeds), strict=True)
        results = {item.name: torch.from_numpy(value) for item, value in outputs}
        for name, value in expected.items():
            assert_near(results[name], value, name, tolerance)


def encode_packed(bundle, examples):
    session = onnxruntime.InferenceSession(bundle / "packed-encoder.int8.onnx")
    feeds = {name: column.int().numpy() for name, column in packed_inputs(examples).items()}
    return [torch.from_numpy(output) for output in session.run(None, feeds)]


def test_a_packed_sentence_gets_the_very_numbers_that_it_gets_alone(bundle):
    alone = [encode_packed(bundle, [example]) for example in EXAMPLES]
    for output, together in enumerate(encode_packed(bundle, EXAMPLES)):
        assert torch.equal(together, torch.cat([outputs[output] for outputs in alone]))


@torch.no_grad()
def test_a_huge_channel_does_not_coarsen_the_rounding_of_the_others(bundle, tmp_path):
    network = load_network(bundle, LABELS)
    for layer in network.encoder.layers:
        layer.attention_norm.weight[5] = 300
        layer.widen.weight[:, 5] = 0
        layer.output_norm.weight *= 300
        layer.output_norm.weight[5] = 0
    save_network(network, tmp_path)
    _, expected = runs_of(load_network(tmp_path, LABELS).eval())["packed-encoder"]
    assert_near(encode_packed(tmp_path, EXAMPLES)[0], expected["tokens"], "tokens", 0.01)


def test_a_bundle_loads_back_as_the_network_that_it_was(trained, bundle):
    loaded = runs_of(load_network(bundle, LABELS).eval())
    for graph, (_, expected) in runs_of(trained).items():
        for name, value in expected.items():
            assert_near(loaded[graph][1][name], value, name, 0.05)


def test_a_second_round_trip_loses_nothing_more(bundle, tmp_path):
    once = load_network(bundle, LABELS)
    save_network(once, tmp_path)
    torch.testing.assert_close(load_network(tmp_path, LABELS).state_dict(), once.state_dict())


def test_averaged_weights_lie_halfway_between_a_network_and_a_bundle(bundle):
    before, moved = load_network(bundle, LABELS), load_network(bundle, LABELS)
    with torch.no_grad():
        moved.targets.query.weight += 2
        moved.frames.traits += 2
    table = moved.frames.table()
    average_weights(moved, bundle)
    torch.testing.assert_close(moved.targets.query.weight, before.targets.query.weight + 1)
    torch.testing.assert_close(moved.frames.table(), (table + before.frames.table()) / 2)
    torch.testing.assert_close(moved.encoder.state_dict(), before.encoder.state_dict())


def test_no_gradient_reaches_a_frozen_lower_half(bundle):
    encoder, text = load_network(bundle, LABELS).encoder.eval(), text_batch(EXAMPLES)
    encoder.freeze_lower_half()
    states, _ = encoder(text.pieces, text.cases, text.mask)
    assert [each.requires_grad for each in states] == [False, True]
