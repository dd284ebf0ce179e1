"""The weights file of a bundle: safetensors, with every matrix in 8 bits and a scale for each of its rows.

The ONNX graphs point into this file, and `load_weights` reads it back for more training.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from .labels import LabelVectors

WEIGHTS_FILE = "weights.safetensors"
SCALE = ".scale"
# Processors without VNNI add pairs of 8-bit products in 16 bits. Within this range they cannot overflow.
PRODUCT_RANGE = 63
TABLE_RANGE = 127


def _factors(network: nn.Module) -> set[str]:
    """The matrices that multiply activations. They are stored as ONNX wants them: [inputs, outputs]."""
    return {
        f"{prefix}.{name}"
        for prefix, module in network.named_modules()
        if isinstance(module, nn.Linear | nn.LSTM)
        for name, _ in module.named_parameters()
        if name.startswith("weight")
    }


def label_vectors(network: nn.Module) -> dict[str, LabelVectors]:
    return {name: module for name, module in network.named_children() if isinstance(module, LabelVectors)}


@torch.no_grad()
def save_weights(network: nn.Module, folder: Path, file: str = WEIGHTS_FILE) -> None:
    vectors = label_vectors(network)
    state = {name: value for name, value in network.state_dict().items() if name.split(".")[0] not in vectors}
    state |= {f"{name}.weight": module.table() for name, module in vectors.items()}
    factors = _factors(network)
    stored: dict[str, Tensor] = {}
    for name, value in state.items():
        if value.dim() < 2:
            stored[name] = value if value.is_floating_point() else value.int()
            continue
        scale = value.abs().amax(1).clamp(min=1e-12) / (PRODUCT_RANGE if name in factors else TABLE_RANGE)
        whole = (value / scale[:, None]).round().to(torch.int8)
        stored[name], stored[name + SCALE] = whole.T if name in factors else whole, scale
    (folder / file).write_bytes(save({name: value.cpu().contiguous() for name, value in stored.items()}))


def _stored_state(network: nn.Module, path: Path) -> dict[str, Tensor]:
    """A file's tensors in 32 bits, and in the shapes that the network has."""
    stored = load_file(path)
    factors = _factors(network)
    state = {name: value for name, value in stored.items() if not name.endswith(SCALE)}
    for name, value in state.items():
        if name + SCALE in stored:
            state[name] = (value.T if name in factors else value) * stored[name + SCALE][:, None]
    return state


def load_weights(network: nn.Module, folder: Path, file: str = WEIGHTS_FILE) -> None:
    """A part of the network that the file lacks altogether, such as a new head, stays as it is."""
    state = _stored_state(network, folder / file)
    parts = {name.split(".")[0] for name in state}
    for name, module in label_vectors(network).items():
        if name in parts:
            module.start_from(state.pop(f"{name}.weight"))
            state |= module.state_dict(prefix=f"{name}.")
    fresh = {name: value for name, value in network.state_dict().items() if name.split(".")[0] not in parts}
    network.load_state_dict(state | fresh)


@torch.no_grad()
def average_weights(network: nn.Module, folder: Path) -> None:
    """Moves each weight halfway to that of a bundle. A part that the bundle lacks stays as it is."""
    own = network.state_dict()
    for name, module in label_vectors(network).items():
        module.start_from(module.table())
        own[f"{name}.weight"] = module.base
    for name, value in _stored_state(network, folder / WEIGHTS_FILE).items():
        if value.is_floating_point():
            own[name].lerp_(value.to(own[name].device), 0.5)


def weight_places(path: Path) -> dict[str, tuple[str, list[int], int, int]]:
    """Each tensor's type, shape, offset and length in the weights file."""
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
    return {
        name: (entry["dtype"], entry["shape"], 8 + size + start, end - start)
        for name, entry in header.items()
        for start, end in [entry["data_offsets"]]
    }
