"""Reads a pretrained BERT-style encoder from Hugging Face or from a folder of the same layout."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from .encoder import Encoder, EncoderShape
from .errors import TrainingError

LAYER_PARTS = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


def encoder_file(encoder: str, name: str) -> Path:
    if Path(encoder).is_dir():
        return Path(encoder, name)
    try:
        return Path(hf_hub_download(encoder, name))
    except Exception as error:
        raise TrainingError(
            f"The encoder {encoder} is no folder, and Hugging Face did not give its {name}: {error}"
        ) from error


def load_encoder(name: str) -> Encoder:
    config = json.loads(encoder_file(name, "config.json").read_text(encoding="utf-8"))
    if config.get("model_type") != "bert":
        raise TrainingError(
            f'Expected an encoder of type "bert", but {name} is "{config.get("model_type")}".'
        )
    stored = load_file(encoder_file(name, "model.safetensors"))
    theirs = {
        key.removeprefix("bert.").replace("gamma", "weight").replace("beta", "bias"): value
        for key, value in stored.items()
    }
    encoder = Encoder(
        EncoderShape(
            vocabulary=config["vocab_size"],
            positions=config["max_position_embeddings"],
            width=config["hidden_size"],
            inner_width=config["intermediate_size"],
            layers=config["num_hidden_layers"],
            heads=config["num_attention_heads"],
        )
    )
    first_segment = theirs["embeddings.token_type_embeddings.weight"][0]
    ours = {
        "pieces.weight": theirs["embeddings.word_embeddings.weight"],
        "positions.weight": theirs["embeddings.position_embeddings.weight"] + first_segment,
        "cases.weight": encoder.cases.weight,
    }
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        for index in range(encoder.shape.layers):
            layer = f"encoder.layer.{index}"
            ours[f"layers.{index}.query_key_value.{kind}"] = torch.cat(
                [theirs[f"{layer}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            )
            for our_part, their_part in LAYER_PARTS.items():
                ours[f"layers.{index}.{our_part}.{kind}"] = theirs[f"{layer}.{their_part}.{kind}"]
    encoder.load_state_dict(ours)
    return encoder
