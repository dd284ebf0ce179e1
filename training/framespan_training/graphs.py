"""The ONNX graphs of the default model. Each follows the module of `network.py` that it names."""

from collections.abc import Callable
from pathlib import Path

from . import optional_graphs, sizes
from .encoder import MASKED, NORM_EPSILON, EncoderShape
from .network import Network
from .onnx_builder import GraphBuilder, Outputs
from .packed_encoder import packed_encoder
from .weights import SCALE


def save_graphs(network: Network, folder: Path) -> None:
    """Writes each graph twice, beside the weights file: with 8-bit products for a CPU, and in float."""
    builders = {
        "syntax": _syntax,
        "relations": _relations,
        "targets": _targets,
        "sequence": _sequence,
        "relational": _relational,
    }
    if network.predicates:
        builders["predicates"] = optional_graphs.predicates
    if network.factuality:
        builders["factuality"] = optional_graphs.factuality
    if network.mentions:
        builders |= {"mention-spans": optional_graphs.mention_spans, "mentions": optional_graphs.mentions}
    for integer in (True, False):
        encoder = {"packed-encoder": packed_encoder} if integer else {"encoder": _encoder}
        for name, build in (encoder | builders).items():
            graph = GraphBuilder(folder, integer)
            graph.save(name, build(graph, network))


def _encoder(graph: GraphBuilder, network: Network) -> Outputs:
    """`Encoder` and `Tokens`, in float, for a padded batch."""
    op, shape = graph.op, network.encoder.shape
    pieces, cases, mask = (
        graph.integers(name, "sentences", "pieces") for name in ("pieces", "cases", "mask")
    )
    firsts, lasts = (graph.integers(name, "sentences", "tokens") for name in ("firstPieces", "lastPieces"))
    embedded = graph.sum(
        graph.embedding("encoder.pieces", pieces),
        graph.embedding("encoder.cases", cases),
        graph.embedding("encoder.positions", graph.positions(pieces, 1)),
    )
    states = graph.norm("encoder.norm", embedded, NORM_EPSILON)
    padding = graph.unsqueeze(
        op("Mul", op("Sub", graph.number(1), graph.to_float(mask)), graph.number(MASKED)), 1, 2
    )
    mix = op("Softmax", graph.stored("tokens.layer_mix"))
    shares, attentions = [], []
    for index in range(shape.layers):
        states, attention = _layer(graph, f"encoder.layers.{index}", states, padding, shape)
        shares.append(op("Mul", states, op("Gather", mix, graph.constant(index))))
        attentions.append(attention)
    mixed = graph.sum(*shares)
    tokens = graph.norm(
        "tokens.norm", op("Add", graph.rows(mixed, firsts), graph.rows(mixed, lasts)), network.tokens.norm.eps
    )
    # Projecting before the tokens are picked out moves a fifth of the data.
    roots = op("Sqrt", op("Add", op("Concat", *attentions, axis=1), graph.number(sizes.ATTENTION_FLOOR)))
    flat = graph.linear(
        "tokens.pair", op("Transpose", graph.reshape(roots, 0, 0, -1), perm=[0, 2, 1]), exact=True
    )
    pairs = op(
        "Reshape", flat, op("Concat", op("Shape", pieces), graph.constant([-1, sizes.PAIR_WIDTH]), axis=0)
    )
    for _ in ("from", "to"):
        pairs = op("Transpose", graph.rows(pairs, firsts), perm=[0, 2, 1, 3])
    return {"tokens": tokens, "pairs": pairs}


def _layer(graph: GraphBuilder, name: str, states: str, padding: str, shape: EncoderShape) -> tuple[str, str]:
    op, head_width = graph.op, shape.width // shape.heads
    projected = graph.reshape(
        graph.linear(f"{name}.query_key_value", states), 0, 0, 3 * shape.heads, head_width
    )
    query, key, value = graph.ops("Split", 3, op("Transpose", projected, perm=[0, 2, 1, 3]), axis=1)
    scores = op(
        "Mul", op("MatMul", query, op("Transpose", key, perm=[0, 1, 3, 2])), graph.number(head_width**-0.5)
    )
    attention = op("Softmax", op("Add", scores, padding))
    attended = graph.reshape(
        op("Transpose", op("MatMul", attention, value), perm=[0, 2, 1, 3]), 0, 0, shape.width
    )
    states = graph.norm(
        f"{name}.attention_norm", op("Add", states, graph.linear(f"{name}.merge", attended)), NORM_EPSILON
    )
    change = graph.linear(f"{name}.narrow", op("Gelu", graph.linear(f"{name}.widen", states)))
    return graph.norm(f"{name}.output_norm", op("Add", states, change), NORM_EPSILON), attention


def _links(graph: GraphBuilder) -> str:
    """Declares the pairs. Gives what `SyntaxHead` knows of each: attention both ways, and distance."""
    pairs = graph.floats("pairs", "sentences", "tokens", "tokens", sizes.PAIR_WIDTH)
    positions = graph.positions(pairs, 1)
    both_ways = graph.op("Concat", pairs, graph.op("Transpose", pairs, perm=[0, 2, 1, 3]), axis=-1)
    return graph.op(
        "Add", both_ways, _offsets(graph, "syntax.offset", positions, graph.unsqueeze(positions, 1))
    )


def _offsets(graph: GraphBuilder, name: str, positions: str, origins: str) -> str:
    """Embeds how far each position is from its origin."""
    offsets = graph.op("Sub", positions, origins)
    clipped = graph.op("Clip", offsets, graph.constant(-sizes.MAX_OFFSET), graph.constant(sizes.MAX_OFFSET))
    return graph.embedding(name, graph.op("Add", clipped, graph.constant(sizes.MAX_OFFSET)))


def _syntax(graph: GraphBuilder, network: Network) -> Outputs:
    """`SyntaxHead`, as far as the arcs."""
    op = graph.op
    tokens = graph.floats("tokens", "sentences", "tokens", network.encoder.shape.width)
    context = graph.bilstm(
        "syntax.context", op("Transpose", tokens, perm=[1, 0, 2]), graph.integers("lengths", "sentences")
    )
    hidden = graph.linear(
        "syntax.hidden", op("Concat", tokens, op("Transpose", context, perm=[1, 0, 2]), axis=-1)
    )
    states = op("Add", tokens, op("Gelu", hidden))
    offers = op("Transpose", graph.linear("syntax.offer", states), perm=[0, 2, 1])
    by_links = op("MatMul", _links(graph), graph.unsqueeze(graph.linear("syntax.seek_pair", states), 3))
    arcs = op(
        "Add", op("MatMul", graph.linear("syntax.seek", states), offers), graph.reshape(by_links, 0, 0, 0)
    )
    return {
        "states": states,
        "tags": graph.linear("syntax.tag", states),
        "lemmaRules": graph.linear("syntax.lemma_rule", states),
        "arcs": op("Mul", arcs, graph.number(sizes.ARC_SCALE)),
    }


def _relations(graph: GraphBuilder, network: Network) -> Outputs:
    """The rest of `SyntaxHead`, once a tree has been chosen."""
    states = graph.floats("states", "sentences", "tokens", network.encoder.shape.width)
    heads = graph.integers("heads", "sentences", "tokens")
    pairs = graph.floats("pairs", "sentences", "tokens", "tokens", sizes.PAIR_WIDTH)
    op = graph.op
    own = op("Expand", graph.positions(heads, 1), op("Shape", heads))
    both_ways = [
        op("GatherND", pairs, op("Concat", *(graph.unsqueeze(end, 2) for end in ends), axis=2), batch_dims=1)
        for ends in ((own, heads), (heads, own))
    ]
    chosen = op("Add", op("Concat", *both_ways, axis=-1), _offsets(graph, "syntax.offset", heads, own))
    hidden = graph.linear(
        "syntax.arc", graph.op("Concat", states, graph.rows(states, heads), chosen, axis=-1)
    )
    return {"relations": graph.linear("syntax.relation", graph.op("Gelu", hidden))}


def _target_inputs(graph: GraphBuilder, network: Network) -> tuple[str, str, str, str]:
    """Declares the tokens and some targets. Gives both, and each target's sentence and first token."""
    tokens = graph.floats("tokens", "sentences", "tokens", network.encoder.shape.width)
    sentences, firsts, lasts = (graph.integers(name, "targets") for name in ("sentences", "firsts", "lasts"))
    ends = graph.op("Add", graph.at(tokens, sentences, firsts), graph.at(tokens, sentences, lasts))
    return tokens, graph.op("Mul", ends, graph.number(0.5)), sentences, firsts


def _instance_inputs(graph: GraphBuilder, network: Network, with_rolesets: bool) -> tuple[str, str, str]:
    """Declares targets under frames. Gives each one's target, frame vector, and role vectors as columns."""
    op = graph.op
    owners, frames = (graph.integers(name, "instances") for name in ("owners", "frames"))
    roles = graph.integers("roles", "instances", "roles")

    def vectors(name: str, numbers: str, count: int, beyond: Callable[[str], str]) -> str:
        """As `Network.frame_vectors`: the numbers from `count` on are PropBank's."""
        if not with_rolesets:
            return graph.embedding(name, numbers)
        own = graph.embedding(name, op("Min", numbers, graph.constant(count - 1)))
        past = op("Sub", numbers, graph.constant(count))
        is_own = graph.unsqueeze(op("Less", past, graph.constant(0)), -1)
        return op("Where", is_own, own, beyond(op("Max", past, graph.constant(0))))

    def roleset(numbers: str) -> str:
        return graph.linear("bridge.roleset", graph.embedding("rolesets", numbers), exact=True)

    def roleset_role(numbers: str) -> str:
        labels = op("Gather", graph.stored("bridge.role_labels"), numbers)
        described = graph.linear("bridge.role", graph.embedding("roleset_roles", numbers), exact=True)
        return op("Add", described, graph.embedding("bridge.label", labels))

    role_vectors = vectors("roles", roles, len(network.roles.base), roleset_role)
    return (
        owners,
        vectors("frames", frames, len(network.frames.base), roleset),
        op("Transpose", role_vectors, perm=[0, 2, 1]),
    )


def _targets(graph: GraphBuilder, network: Network) -> Outputs:
    """`TargetHead`."""
    op = graph.op
    _, candidates, _, _ = _target_inputs(graph, network)
    owners, units = (graph.integers(name, "units") for name in ("owners", "units"))
    features = graph.floats("features", "units", network.targets.evidence_hidden.in_features)
    hidden = op("Add", candidates, op("Gelu", graph.linear("targets.hidden", candidates)))
    table = op(
        "Mul",
        op("Transpose", graph.to_float(graph.stored("frames.weight"))),
        graph.stored(f"frames.weight{SCALE}"),
    )
    frames = op("MatMul", graph.linear("targets.query", hidden), table)

    def of_units(scores: str, column_of_unit: str) -> str:
        return graph.unsqueeze(
            graph.at(scores, owners, op("Gather", graph.to_index(graph.stored(column_of_unit)), units)), 1
        )

    evidence = op("Gelu", graph.linear("targets.evidence_hidden", features, exact=True))
    unit_scores = graph.sum(
        graph.linear("targets.fit", of_units(frames, "targets.unit_frames"), exact=True),
        graph.linear("targets.evidence", evidence, exact=True),
        of_units(graph.linear("targets.word_class", hidden, exact=True), "targets.unit_classes"),
    )
    return {
        "frameScores": frames,
        "absentScores": graph.linear("targets.absent", hidden, exact=True),
        "unitScores": unit_scores,
    }


def _sequence(graph: GraphBuilder, network: Network) -> Outputs:
    """`SequenceHead`."""
    op = graph.op
    tokens, targets, sentences, firsts = _target_inputs(graph, network)
    pairs = graph.floats("pairs", "sentences", "tokens", "tokens", sizes.PAIR_WIDTH)
    marks, lengths = graph.integers("marks", "targets", "tokens"), graph.integers("lengths", "targets")
    owners, frames, roles = _instance_inputs(graph, network, with_rolesets=network.bridge is not None)

    targets = graph.unsqueeze(targets, 1)
    gate = op("Add", op("Tanh", graph.linear("sequence.gate", targets)), graph.number(1))
    both_ways = [
        graph.at(table, sentences, firsts) for table in (pairs, op("Transpose", pairs, perm=[0, 2, 1, 3]))
    ]
    inputs = graph.sum(
        op("Mul", op("Gather", graph.linear("sequence.token", tokens), sentences), gate),
        graph.linear("sequence.target", targets),
        graph.linear("sequence.pair", op("Concat", *both_ways, axis=-1)),
        _offsets(graph, "sequence.offset", graph.positions(marks, 1), graph.unsqueeze(firsts, 1)),
        graph.embedding("sequence.mark", marks),
    )
    lower = graph.bilstm("sequence.lower", op("Transpose", inputs, perm=[1, 0, 2]), lengths)
    states = op("Transpose", op("Add", lower, graph.bilstm("sequence.upper", lower, lengths)), perm=[1, 0, 2])

    frame = graph.unsqueeze(graph.linear("sequence.frame", frames), 1)
    hidden = op("Gelu", op("Add", op("Gather", graph.linear("sequence.state", states), owners), frame))
    # One half of a token's vector scores B, and the other I. As two rows, they need one product.
    by_half = op(
        "Add",
        op("MatMul", graph.reshape(hidden, 0, -1, sizes.ROLE_WIDTH), roles),
        graph.reshape(graph.linear("sequence.any_role", hidden, exact=True), 0, -1, 1),
    )
    by_token = op("Concat", op("Shape", hidden, end=2), graph.constant([-1]), axis=0)
    begin, inside = graph.ops("Split", 2, op("Reshape", by_half, by_token), axis=-1)
    return {
        "states": states,
        "begin": begin,
        "inside": inside,
        "transitions": graph.stored("sequence.transitions"),
    }


def _relational(graph: GraphBuilder, network: Network) -> Outputs:
    """`RelationalHead`. A target's spans are read once, under however many frames they are scored."""
    op = graph.op
    states = graph.floats("states", "targets", "tokens", sizes.STATE_WIDTH)
    starts, ends = (graph.integers(name, "targets", "spans") for name in ("starts", "ends"))
    owners, frames, roles = _instance_inputs(graph, network, with_rolesets=False)

    positions, widths = graph.positions(states, 1), op("Sub", ends, starts)
    inside = op(
        "And",
        op("GreaterOrEqual", positions, graph.unsqueeze(starts, 2)),
        op("Less", positions, graph.unsqueeze(ends, 2)),
    )
    mean = op("MatMul", op("Div", graph.to_float(inside), graph.unsqueeze(graph.to_float(widths), 2)), states)
    edges = graph.rows(states, starts), graph.rows(states, op("Sub", ends, graph.constant(1)))
    spans = graph.sum(
        graph.linear("relational.span", op("Concat", *edges, mean, axis=-1)),
        graph.embedding("relational.width", op("Min", widths, graph.constant(sizes.MAX_SPAN_WIDTH))),
    )
    frame = graph.unsqueeze(graph.linear("relational.frame", frames), 1)
    hidden = op("Gelu", op("Add", op("Gather", spans, owners), frame))
    filled = op("MatMul", graph.linear("relational.query", hidden), roles)
    return {"scores": op("Concat", graph.linear("relational.empty", hidden, exact=True), filled, axis=-1)}
