"""A BERT encoder (Devlin et al. 2019) that also reads each token's case and shows its attention."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .chance import Dropout

NORM_EPSILON = 1e-12
MASKED = -1e4
DROPOUT = 0.1


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    positions: int
    width: int
    inner_width: int
    layers: int
    heads: int


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)
        self.merge = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.widen = nn.Linear(shape.width, shape.inner_width)
        self.narrow = nn.Linear(shape.inner_width, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.dropout = Dropout(DROPOUT)

    def forward(self, states: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        """Takes states [batch, pieces, width]. Gives new ones, and attention [batch, heads, from, to]."""
        query, key, value = (
            self.query_key_value(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        attention = (query * query.shape[-1] ** -0.5 @ key.mT + padding).softmax(-1).to(value.dtype)
        attended = (attention @ value).transpose(1, 2).flatten(2)
        states = self.attention_norm(states + self.dropout(self.merge(attended)))
        change = self.narrow(functional.gelu(self.widen(states)))
        return self.output_norm(states + self.dropout(change)), attention


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        # Most pieces are never seen in training. Moving the others would part them from their neighbours.
        self.pieces = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width).requires_grad_(False)
        self.cases = nn.Embedding(3, shape.width)
        nn.init.zeros_(self.cases.weight)
        self.norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.dropout = Dropout(DROPOUT)

    def forward(self, pieces: Tensor, cases: Tensor, mask: Tensor) -> tuple[list[Tensor], Tensor]:
        """Gives each layer's states, and the attention of all: [batch, layers * heads, from, to]."""
        embedded = self.pieces(pieces) + self.cases(cases) + self.positions.weight[: pieces.shape[1]]
        states = self.dropout(self.norm(embedded))
        # Under autocast a CPU would otherwise convert the states to and from 32 bits in every layer.
        if torch.is_autocast_enabled("cpu"):
            states = states.bfloat16()
        padding = (1 - mask)[:, None, None, :].to(states.dtype) * MASKED
        all_states, attentions = [], []
        for layer in self.layers:
            states, attention = layer(states, padding)
            all_states.append(states)
            attentions.append(attention)
        return all_states, torch.cat(attentions, 1)

    def freeze_lower_half(self) -> None:
        for module in (self.cases, self.norm, *self.layers[: len(self.layers) // 2]):
            module.requires_grad_(False)


def half_precision(device: torch.device) -> torch.autocast:
    """Multiplies in bfloat16 where the hardware has instructions for it. Elsewhere that is slower."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported(False))
    return torch.autocast(
        "cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)
    )
