"""The ONNX graphs of the layers that a bundle may lack: predicates, factuality and mentions."""

from . import sizes
from .encoder import MASKED
from .network import Network
from .onnx_builder import GraphBuilder, Outputs


def _encoding(graph: GraphBuilder, network: Network) -> tuple[str, str]:
    return (
        graph.floats("tokens", "sentences", "tokens", network.encoder.shape.width),
        graph.floats("pairs", "sentences", "tokens", "tokens", sizes.PAIR_WIDTH),
    )


def predicates(graph: GraphBuilder, network: Network) -> Outputs:
    """`PredicateHead`."""
    assert network.predicates
    op = graph.op
    tokens, pairs = _encoding(graph, network)
    sentences, firsts = (graph.integers(name, "words") for name in ("sentences", "firsts"))
    owners, rolesets, lasts = (graph.integers(name, "options") for name in ("owners", "rolesets", "lasts"))
    features = graph.floats("features", "options", network.predicates.feature_weights.out_features)
    hidden = op("Gelu", graph.linear("predicates.hidden", graph.at(tokens, sentences, firsts)))

    def dot(layer: str, other: str) -> str:
        product = op("Mul", op("Gather", graph.linear(layer, hidden, exact=True), owners), other)
        return op("ReduceSum", product, graph.constant([-1]))

    sentences, firsts = op("Gather", sentences, owners), op("Gather", firsts, owners)
    link = [graph.at(pairs, sentences, *ends) for ends in ((firsts, lasts), (lasts, firsts))]
    particle = graph.linear(
        "predicates.particle_hidden", op("Concat", graph.at(tokens, sentences, lasts), *link, axis=-1)
    )
    has_particle = graph.unsqueeze(graph.to_float(op("Less", firsts, lasts)), 1)
    return {
        "absentScores": graph.linear("predicates.absent", hidden, exact=True),
        "optionScores": graph.sum(
            dot("predicates.query", graph.embedding("rolesets", rolesets)),
            dot("predicates.feature_weights", features),
            op("Mul", graph.linear("predicates.particle", op("Gelu", particle), exact=True), has_particle),
        ),
    }


def factuality(graph: GraphBuilder, network: Network) -> Outputs:
    """`FactualityHead`."""
    tokens = graph.floats("tokens", "sentences", "tokens", network.encoder.shape.width)
    words = graph.at(tokens, *(graph.integers(name, "words") for name in ("sentences", "firsts")))
    hidden = graph.op("Gelu", graph.linear("factuality.hidden", words))
    return {"happened": graph.linear("factuality.happened", hidden, exact=True)}


def mention_spans(graph: GraphBuilder, network: Network) -> Outputs:
    """`MentionHead.span_scores`, for the spans that the tree proposes."""
    op = graph.op
    tokens, pairs = _encoding(graph, network)
    sentences, firsts, lasts = (graph.integers(name, "spans") for name in ("sentences", "firsts", "lasts"))
    both_ways = [graph.at(pairs, sentences, *ends) for ends in ((firsts, lasts), (lasts, firsts))]
    hidden = graph.sum(
        graph.linear("mentions.pair", op("Concat", *both_ways, axis=-1)),
        graph.at(graph.linear("mentions.first", tokens), sentences, firsts),
        graph.at(graph.linear("mentions.last", tokens), sentences, lasts),
        graph.embedding(
            "mentions.width", op("Min", op("Sub", lasts, firsts), graph.constant(sizes.MAX_SPAN_WIDTH))
        ),
    )
    return {"scores": graph.linear("mentions.is_mention", op("Gelu", hidden), exact=True)}


def mentions(graph: GraphBuilder, network: Network) -> Outputs:
    """`MentionHead`, for the spans that were chosen."""
    op = graph.op
    tokens, pairs = _encoding(graph, network)
    sentences, firsts, lasts = (graph.integers(name, "mentions") for name in ("sentences", "firsts", "lasts"))
    positions = graph.positions(tokens, 1)
    outside = op(
        "Or",
        op("Less", positions, graph.unsqueeze(firsts, 1)),
        op("Greater", positions, graph.unsqueeze(lasts, 1)),
    )
    from_edges = op("Concat", graph.at(pairs, sentences, firsts), graph.at(pairs, sentences, lasts), axis=-1)
    weights = op(
        "Add",
        op("Gather", graph.linear("mentions.head_word", tokens, exact=True), sentences),
        graph.linear("mentions.head_pair", from_edges, exact=True),
    )
    shares = op("Softmax", op("Where", outside, graph.number(MASKED), graph.reshape(weights, 0, 0)))
    is_own = graph.to_float(op("Equal", graph.positions(tokens, 0), graph.unsqueeze(sentences, 1)))
    spread = op("Flatten", op("Mul", graph.unsqueeze(is_own, 2), graph.unsqueeze(shares, 1)))
    head = op("MatMul", spread, op("Flatten", tokens, axis=2))
    edges = graph.at(tokens, sentences, firsts), graph.at(tokens, sentences, lasts)
    hidden = op("Gelu", graph.linear("mentions.hidden", op("Concat", *edges, head, axis=-1)))
    return {
        "types": graph.linear("mentions.kind", hidden, exact=True),
        "vectors": graph.linear("mentions.vector", hidden),
    }
