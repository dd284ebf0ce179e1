"""Turns a network into the files of a bundle, and those files back into a network."""

import json
from dataclasses import asdict
from pathlib import Path

from .encoder import Encoder, EncoderShape
from .graphs import save_graphs
from .labels import Labels
from .network import Network
from .weights import load_weights, save_weights

SHAPE_FILE = "encoder.json"


def save_network(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SHAPE_FILE).write_text(
        json.dumps(asdict(network.encoder.shape), indent=2) + "\n", encoding="utf-8"
    )
    save_weights(network, folder)
    save_graphs(network, folder)


def load_network(folder: Path, labels: Labels) -> Network:
    shape = EncoderShape(**json.loads((folder / SHAPE_FILE).read_text(encoding="utf-8")))
    network = Network(Encoder(shape), labels)
    load_weights(network, folder)
    return network
