"""Writes a tiny random encoder, laid out as on Hugging Face, into a folder that has a vocab.txt."""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

WIDTH, INNER_WIDTH, LAYERS, POSITIONS = 32, 64, 2, 256


def write_tiny_encoder(folder):
    torch.manual_seed(0)
    vocabulary = len((folder / "vocab.txt").read_text().splitlines())
    config = {
        "model_type": "bert",
        "vocab_size": vocabulary,
        "max_position_embeddings": POSITIONS,
        "hidden_size": WIDTH,
        "intermediate_size": INNER_WIDTH,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
    }
    tables = {"word": vocabulary, "position": POSITIONS, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": torch.randn(rows, WIDTH) for name, rows in tables.items()
    }
    modules = {"embeddings.LayerNorm": torch.nn.LayerNorm(WIDTH)}
    for layer in range(LAYERS):
        parts = {
            f"attention.self.{name}": torch.nn.Linear(WIDTH, WIDTH) for name in ("query", "key", "value")
        } | {
            "attention.output.dense": torch.nn.Linear(WIDTH, WIDTH),
            "attention.output.LayerNorm": torch.nn.LayerNorm(WIDTH),
            "intermediate.dense": torch.nn.Linear(WIDTH, INNER_WIDTH),
            "output.dense": torch.nn.Linear(INNER_WIDTH, WIDTH),
            "output.LayerNorm": torch.nn.LayerNorm(WIDTH),
        }
        modules |= {f"encoder.layer.{layer}.{name}": module for name, module in parts.items()}
    for name, module in modules.items():
        weights |= module.state_dict(prefix=f"{name}.")
    (folder / "config.json").write_text(json.dumps(config))
    save_file(weights, folder / "model.safetensors")


if __name__ == "__main__":
    write_tiny_encoder(Path(sys.argv[1]))
