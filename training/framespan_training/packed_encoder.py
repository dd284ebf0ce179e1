"""The encoder's 8-bit graph, in which several sentences share each product without changing each other.

The pieces of all the sentences are the rows of one matrix, with no padding. Each row is rounded at its own
scale, and attention is worked out for each sentence apart. `graphs.py` has the same network in float.
"""

import numpy
import torch
from onnx import numpy_helper

from . import sizes
from .encoder import NORM_EPSILON, Encoder
from .network import Network
from .onnx_builder import GraphBuilder, Outputs

# GELU's least value. Its outputs give most of their 8 bits to the positive side.
GELU_FLOOR = 0.17
GELU_ZERO, SIGNED_ZERO = 20, 128
# How many channels are multiplied in float, and in what share of the layers, from the lowest up. An error of
# rounding in the upper layers hardly grows, so there the gain would not pay for the time.
OUTLIER_CHANNELS, OUTLIER_LAYERS = 16, 0.75


def outlier_channels(encoder: Encoder) -> list[int]:
    """The few channels in which a BERT's states grow huge. Its layer norms give them the largest gains."""
    gains = torch.stack([layer.get_parameter("attention_norm.weight") for layer in encoder.layers])
    return sorted(gains.abs().sum(0).topk(min(OUTLIER_CHANNELS, encoder.shape.width)).indices.tolist())


class RowProducts:
    """Multiplies rows by 8-bit weights. Some pieces have huge values, so each row has its own scale."""

    def __init__(self, graph: GraphBuilder, pieces: str, encoder: Encoder) -> None:
        self.graph = graph
        outliers = outlier_channels(encoder)
        self.outliers = graph.constant(outliers)
        self.ordinary = graph.constant(
            [channel not in outliers for channel in range(encoder.shape.width)], numpy.float32
        )
        self.zeros = {
            zero: graph.op(
                "ConstantOfShape",
                graph.op("Shape", pieces),
                value=numpy_helper.from_array(numpy.array([zero], numpy.uint8)),
            )
            for zero in (GELU_ZERO, SIGNED_ZERO)
        }

    def rounded(self, rows: str, after_gelu: bool = False) -> tuple[str, str, str]:
        """Gives the rows in 8 bits, their scales as a column, and the byte that stands for 0."""
        graph, op = self.graph, self.graph.op
        zero, least = (GELU_ZERO, GELU_FLOOR / GELU_ZERO) if after_gelu else (SIGNED_ZERO, 1e-8)
        peaks = op("ReduceMax", rows if after_gelu else op("Abs", rows), axes=[1], keepdims=0)
        scales = op("Max", op("Mul", peaks, graph.number(1 / (255 - zero))), graph.number(least))
        whole = op("QuantizeLinear", rows, scales, self.zeros[zero], axis=0)
        return whole, graph.unsqueeze(scales, 1), graph.constant(zero, numpy.uint8)

    def product(self, name: str, rows: str, after_gelu: bool = False) -> str:
        (weight, scale, _), (whole, scales, zero) = self.graph.layer(name), self.rounded(rows, after_gelu)
        return self.graph.op("MatMulIntegerToFloat", whole, weight, scales, scale, zero)

    def linear(self, name: str, rows: str, after_gelu: bool = False) -> str:
        op, bias = self.graph.op, self.graph.layer(name)[2]
        # With `Add`, ONNX Runtime would fuse the bias into a GELU that is slower than the two apart.
        return op("Sub", self.product(name, rows, after_gelu), op("Neg", bias))

    def linear_with_outliers(self, name: str, states: str) -> str:
        """Keeps the outlier channels in float, since they would coarsen the rounding of all the others."""
        graph, op, (weight, scale, bias) = self.graph, self.graph.op, self.graph.layer(name)
        rest = self.product(name, op("Mul", states, self.ordinary))
        # A column of ones lets the same small product add the bias.
        picked = op("Gather", states, self.outliers, axis=1)
        inputs = op("Pad", picked, graph.constant([0, 0, 0, 1]), graph.number(1))
        own = op("Mul", graph.to_float(op("Gather", weight, self.outliers)), scale)
        return op("Gemm", inputs, op("Concat", own, graph.unsqueeze(bias, 0), axis=0), rest)


def packed_encoder(graph: GraphBuilder, network: Network) -> Outputs:
    """`Encoder` and `Tokens`. `tokenPairs` are places among the pairs of pieces of all the sentences."""
    op, shape = graph.op, network.encoder.shape
    pieces, cases, positions = (graph.integers(name, "pieces") for name in ("pieces", "cases", "positions"))
    extents = graph.integers("extents", "sentences", 2)
    firsts, lasts = (graph.integers(name, "tokens") for name in ("firstPieces", "lastPieces"))
    token_pairs = graph.integers("tokenPairs", "pairs")
    products = RowProducts(graph, pieces, network.encoder)
    embedded = graph.sum(
        graph.embedding("encoder.pieces", pieces),
        graph.embedding("encoder.cases", cases),
        graph.embedding("encoder.positions", positions),
    )
    states = graph.norm("encoder.norm", embedded, NORM_EPSILON)
    mix = op("Softmax", graph.stored("tokens.layer_mix"))
    shares, attentions = [], []
    for index in range(shape.layers):
        name = f"encoder.layers.{index}"
        of_states = (
            products.linear_with_outliers if index < OUTLIER_LAYERS * shape.layers else products.linear
        )
        projected = of_states(f"{name}.query_key_value", states)
        attended, attention = _attend(graph, projected, extents, shape.heads, shape.width)
        merged = products.linear(f"{name}.merge", attended)
        states = graph.norm(f"{name}.attention_norm", op("Add", states, merged), NORM_EPSILON)
        wide = op("Gelu", of_states(f"{name}.widen", states))
        change = products.linear(f"{name}.narrow", wide, after_gelu=True)
        states = graph.norm(f"{name}.output_norm", op("Add", states, change), NORM_EPSILON)
        shares.append(op("Mul", states, op("Gather", mix, graph.constant(index))))
        attentions.append(attention)
    mixed = graph.sum(*shares)
    ends = op("Add", op("Gather", mixed, firsts), op("Gather", mixed, lasts))

    projection = op("Transpose", graph.float_weight("tokens.pair"))

    def project(sentence: str) -> list[str]:
        own = op("Concat", *(op("SequenceAt", layer, sentence) for layer in attentions), axis=0)
        roots = op("Sqrt", op("Add", own, graph.number(sizes.ATTENTION_FLOOR)))
        return [op("Transpose", op("MatMul", projection, op("Flatten", roots)))]

    pairs = op("ConcatFromSequence", *graph.loop(op("Shape", extents, end=1), project), axis=0)
    return {
        "tokens": graph.norm("tokens.norm", ends, network.tokens.norm.eps),
        "pairs": op("Add", op("Gather", pairs, token_pairs), graph.stored("tokens.pair.bias")),
    }


def _attend(graph: GraphBuilder, projected: str, extents: str, heads: int, width: int) -> list[str]:
    """Gives what each row attends to, and a sequence of each sentence's attention: [heads, from, to]."""
    op = graph.op
    by_head = graph.reshape(projected, 0, 3 * heads, -1)

    def attend(sentence: str) -> list[str]:
        start, end = graph.ops("Split", 2, op("Gather", extents, sentence))
        query, key, value = graph.ops("Split", 3, op("Slice", by_head, start, end), axis=1)
        # `transBatch` reads [pieces, heads, width] as [heads, pieces, width], with no copy.
        scale = (width // heads) ** -0.5
        scores = op("FusedMatMul", query, key, transBatchA=1, transBatchB=1, transB=1, alpha=scale)
        attention = op("Softmax", scores)
        return [op("FusedMatMul", attention, value, transBatchB=1), attention]

    attended, attentions = graph.loop(op("Shape", extents, end=1), attend)
    joined = op("Transpose", op("ConcatFromSequence", attended, axis=1), perm=[1, 0, 2])
    return [graph.reshape(joined, 0, -1), attentions]
