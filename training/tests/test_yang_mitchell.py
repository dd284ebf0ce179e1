import numpy
import onnxruntime
import pytest
import torch

from framespan_training.weights import load_weights
from framespan_training.yang_mitchell.columns import Columns
from framespan_training.yang_mitchell.frames import FrameNetwork
from framespan_training.yang_mitchell.graphs import GRAPHS, save_network
from framespan_training.yang_mitchell.relational import RelationalNetwork
from framespan_training.yang_mitchell.sequence import SequenceNetwork

ROLE_NAMES = [0, 1, 0, 2, 3]


def bags(name, words, labels):
    return {
        f"{name}Words": [word for bag in words for word in bag],
        f"{name}WordCounts": [len(bag) for bag in words],
        f"{name}Labels": [label for bag in labels for label in bag],
        f"{name}LabelCounts": [len(bag) for bag in labels],
    }


FIRST = {"pieces": [3, 4, 5, 6, 7], "pieceCounts": [1, 2, 1, 1], "roles": [0, 1]}
SECOND = {"pieces": [9, 8, 7, 6, 5, 1], "pieceCounts": [1, 1, 3, 1], "roles": [2, 3, 4]}
EXAMPLES = {
    SequenceNetwork: [FIRST | {"marks": [1, 2, 1, 1]}, SECOND | {"marks": [2, 1, 2, 0]}],
    RelationalNetwork: [
        FIRST
        | bags("target", [[1], [0, 3]], [[1, 2]])
        | bags("span", [[0], [], [], [0], [0], [2, 3], [2], [], [2], [3]], [[3], [4, 5], [], [1], [2], [6]])
        | {"spanPaths": [1, 0], "pathLengths": [2, 3]}
        | {
            "pathWords": [1, 3, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0],
            "pathLabels": [1, 2, 0, 0, 0, 0, 1, 4, 5, 0, 0, 0],
        },
        SECOND
        | bags("target", [[0, 2], []], [[5]])
        | bags("span", [[3], [], [1], [3], [3]], [[2], [4], [6, 6]])
        | {
            "spanPaths": [0],
            "pathLengths": [6],
            "pathWords": [0, 1, 2, 3, 2, 1],
            "pathLabels": [1, 2, 3, 4, 5, 6],
        },
    ],
    FrameNetwork: [
        FIRST
        | bags("target", [[1], [0, 3], [], [0, 1, 2, 3]], [[1, 2]])
        | {"units": [0, 2], "unitFits": [3, 4]},
        SECOND | bags("target", [[0], [], [2], [0, 1, 2, 3]], [[5]]) | {"units": [1], "unitFits": [3]},
    ],
}


def network_of(kind):
    torch.manual_seed(0)
    words = torch.randn(10, 16)
    settings = {
        SequenceNetwork: [ROLE_NAMES],
        RelationalNetwork: [ROLE_NAMES, 7, 1],
        FrameNetwork: [[0, 1, 1], 2, 7],
    }
    network = kind(words, *settings[kind]).eval()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += 0.05 * torch.randn_like(parameter)
    return network


def batch_of(examples, folder):
    for name in examples[0]:
        lists = [example[name] for example in examples]
        numpy.concatenate(lists).astype("<i4").tofile(folder / f"{name}.int32")
        numpy.array([len(values) for values in lists], "<i4").tofile(folder / f"{name}.sizes")
    return Columns(folder).batch(range(len(examples)), torch.device("cpu"))


def own_outputs(network, batch, place, example):
    """What the graph should give for one example, cut from the network's outputs for a padded batch."""
    outputs, roles = network(batch), len(example["roles"])
    if isinstance(network, SequenceNetwork):
        return [*outputs[None, place, :, :roles].unbind(-1), network.transitions]
    if isinstance(network, RelationalNetwork):
        scores = outputs[place, : len(example["spanPaths"])]
        return [scores[:, :1], scores[None, :, 1 : 1 + roles]]
    return [outputs[0][place], outputs[1][place, None, None], outputs[2][batch.owners("units") == place]]


@pytest.mark.parametrize("kind", EXAMPLES)
@pytest.mark.parametrize(("precision", "tolerance"), [("float", 1e-3), ("int8", 0.08)])
@torch.no_grad()
def test_a_graph_gives_one_example_what_the_network_gives_it_in_a_batch(
    kind, precision, tolerance, tmp_path, monkeypatch
):
    monkeypatch.setattr("framespan_training.yang_mitchell.sequence.HAS_BFLOAT16", False)
    network, name = network_of(kind), GRAPHS[kind][0]
    save_network(network, tmp_path)
    load_weights(network, tmp_path, f"{name}.safetensors")
    session = onnxruntime.InferenceSession(tmp_path / f"{name}.{precision}.onnx")
    batch = batch_of(EXAMPLES[kind], tmp_path)
    for place, example in enumerate(EXAMPLES[kind]):
        lists = example | {"roles": [example["roles"]]}
        feeds = {each.name: numpy.array(lists[each.name], numpy.int32) for each in session.get_inputs()}
        expected = own_outputs(network, batch, place, example)
        for found, wanted in zip(session.run(None, feeds), expected, strict=True):
            torch.testing.assert_close(torch.tensor(found), wanted, atol=tolerance, rtol=0)


@torch.no_grad()
def test_the_teacher_counts_by_its_weight(tmp_path):
    """Equation 6: with a weight of 1, gold and the teacher are worth the same."""
    labels = [{"gold": [1, 0], "goldCount": [1]}, {"gold": [3], "goldCount": [1]}]
    batch = batch_of([a | b for a, b in zip(EXAMPLES[RelationalNetwork], labels, strict=True)], tmp_path)
    batch.values["teacher"] = torch.tensor([0.25, 0.75, 0, 1, 0, 0, 0, 0.5, 0, 0.5])
    network = network_of(RelationalNetwork)
    scores = network(batch)
    first, second = scores[0, :, :3].log_softmax(-1), scores[1, 0].log_softmax(-1)
    gold = -(first[0, 1] + first[1, 0] + second[3])
    taught = -(torch.cat([first.flatten(), second]) * batch["teacher"]).sum()
    torch.testing.assert_close(network.outcome(batch).loss, (gold + taught) / 2)
    network.distillation = 0
    torch.testing.assert_close(network.outcome(batch).loss, gold)
