"""The three networks in ONNX. A graph takes one example, as its network takes a batch of one."""

from collections.abc import Callable
from pathlib import Path

from torch import nn

from ..onnx_builder import GraphBuilder
from ..weights import save_weights
from .frames import FrameNetwork
from .relational import PATH_STEPS, RelationalNetwork
from .sequence import LAYERS, ROLE_SHIFT, TARGET_MARK, WIDTH, SequenceNetwork

NORM_EPSILON = 1e-5


def save_network(network: nn.Module, folder: Path) -> None:
    """Writes `<name>.safetensors`, and the two graphs that point into it."""
    name, outputs_of = GRAPHS[type(network)]
    folder.mkdir(parents=True, exist_ok=True)
    save_weights(network, folder, f"{name}.safetensors")
    for integer in (True, False):
        graph = GraphBuilder(folder, integer, f"{name}.safetensors")
        graph.save(name, outputs_of(graph))


def _list(graph: GraphBuilder, name: str) -> str:
    return graph.integers(name, f"{name}Size")


def _means(graph: GraphBuilder, members: str, counts: str) -> str:
    """As `vectors.means`, by differences of running sums, since ONNX has no bags."""
    axis = graph.constant(0)
    sums = graph.op("Pad", graph.op("CumSum", members, axis), graph.constant([1, 0, 0, 0]))
    ends = graph.op("CumSum", counts, axis)
    starts = graph.op("Sub", ends, counts)
    totals = graph.op("Sub", graph.op("Gather", sums, ends), graph.op("Gather", sums, starts))
    return graph.op(
        "Div", totals, graph.unsqueeze(graph.op("Max", graph.to_float(counts), graph.number(1)), 1)
    )


def _words(graph: GraphBuilder) -> str:
    return _means(graph, graph.embedding("words", _list(graph, "pieces")), _list(graph, "pieceCounts"))


def _roles(graph: GraphBuilder) -> str:
    """Gives [frames, roles, width]."""
    roles = graph.integers("roles", "frames", "roles")
    names = graph.op("Gather", graph.stored("roles.names"), roles)
    return graph.sum(graph.embedding("roles.named", names), graph.embedding("roles.own", roles))


def _bags(graph: GraphBuilder, name: str, words: str) -> str:
    def projected(kind: str, members: str) -> str:
        layer = f"{name}.of_{kind.lower()}s"
        bags = _means(graph, members, _list(graph, f"{name}{kind}Counts"))
        return graph.linear(layer, graph.reshape(bags, -1, graph.places[f"{layer}.weight"][1][0]))

    return graph.sum(
        projected("Word", graph.op("Gather", words, _list(graph, f"{name}Words"))),
        projected("Label", graph.embedding(f"{name}.labels", _list(graph, f"{name}Labels"))),
    )


def _products(graph: GraphBuilder, states: str, roles: str) -> str:
    return graph.op("MatMul", states, graph.op("Transpose", roles, perm=[0, 2, 1]))


def _sequence(graph: GraphBuilder) -> dict[str, str]:
    words, marks = _words(graph), _list(graph, "marks")
    is_target = graph.unsqueeze(graph.to_float(graph.op("Equal", marks, graph.constant(TARGET_MARK))), 0)
    predicate = graph.op("Div", graph.op("MatMul", is_target, words), graph.op("ReduceSum", is_target))
    states = graph.sum(
        graph.linear("word", words), graph.linear("predicate", predicate), graph.embedding("marks", marks)
    )
    length = graph.op("Shape", marks)
    for layer in range(LAYERS):
        normal = graph.unsqueeze(graph.norm(f"norms.{layer}", states, NORM_EPSILON), 1)
        read = graph.lstm([f"layers.{layer}"], "reverse" if layer % 2 else "forward", normal, length)[0]
        states = graph.sum(states, graph.reshape(read, -1, WIDTH))
    states = graph.norm(f"norms.{LAYERS}", states, NORM_EPSILON)
    begin, inside = (
        graph.sum(_products(graph, states, half), graph.number(ROLE_SHIFT))
        for half in graph.ops("Split", 2, _roles(graph), axis=2)
    )
    return {"begin": begin, "inside": inside, "transitions": graph.stored("transitions")}


def _relational(graph: GraphBuilder) -> dict[str, str]:
    words = _words(graph)

    def by_step(name: str) -> str:
        return graph.op("Transpose", graph.reshape(_list(graph, name), -1, PATH_STEPS))

    steps = [
        graph.op("Gather", words, by_step("pathWords")),
        graph.embedding("path_labels", by_step("pathLabels")),
    ]
    last = graph.lstm(["path"], "forward", graph.op("Concat", *steps, axis=2), _list(graph, "pathLengths"))[1]
    paths = graph.linear("of_path", graph.op("Gather", last, graph.constant(0)))
    hidden = graph.op(
        "Relu",
        graph.sum(
            _bags(graph, "span", words),
            _bags(graph, "target", words),
            graph.op("Gather", paths, _list(graph, "spanPaths")),
        ),
    )
    return {
        "emptyScores": graph.linear("empty", hidden, exact=True),
        "roleScores": _products(graph, hidden, _roles(graph)),
    }


def _frames(graph: GraphBuilder) -> dict[str, str]:
    hidden = graph.op("Relu", _bags(graph, "target", _words(graph)))
    frames, units = graph.reshape(graph.linear("frames", hidden), -1), _list(graph, "units")
    shifts = graph.sum(
        graph.embedding("unit_shifts", units), graph.embedding("fits", _list(graph, "unitFits"))
    )
    of_frames = graph.op("Gather", frames, graph.op("Gather", graph.stored("unit_frames"), units))
    return {
        "frameScores": frames,
        "absentScore": graph.linear("absent", hidden, exact=True),
        "unitScores": graph.sum(of_frames, graph.reshape(shifts, -1)),
    }


GRAPHS: dict[type, tuple[str, Callable[[GraphBuilder], dict[str, str]]]] = {
    SequenceNetwork: ("sequence", _sequence),
    RelationalNetwork: ("relational", _relational),
    FrameNetwork: ("frames", _frames),
}
