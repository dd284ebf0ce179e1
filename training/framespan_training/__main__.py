"""What `framespan train` runs. It also runs alone, on a machine without Node."""

import argparse
import os
import shutil
import sys
import threading
from pathlib import Path

import torch

from .bundle import load_network, save_network
from .encoder import half_precision
from .errors import TrainingError
from .fit import fit
from .labels import described_vectors, read_labels
from .linker import fit_linker
from .loop import CHECKPOINT_FILE
from .network import Network
from .pretrained import encoder_file, load_encoder
from .progress import report
from .recipe import read_recipe, stage_bundle, stored_recipe
from .weights import average_weights, label_vectors
from .yang_mitchell.fit import fit_network


def fetch_vocabulary(folder: Path) -> None:
    shutil.copyfile(encoder_file(stored_recipe(folder)["encoder"], "vocab.txt"), folder / "vocabulary.txt")


def train(folder: Path, start: Path | None, checkpoint_seconds: float) -> None:
    """Fits the next stage of a run, from the bundle of the stage before it, or else from `start`."""
    recipe, labels = read_recipe(folder), read_labels(folder)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    hardware = (
        torch.cuda.get_device_name() if device.type == "cuda" else f"{torch.get_num_threads()} CPU threads"
    )
    report(f"Training on {hardware}.")
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)
    earlier = stage_bundle(folder, recipe.stage - 1)
    start = earlier if earlier.exists() else start
    network = load_network(start, labels) if start else Network(load_encoder(recipe.encoder), labels)
    network.to(device)
    # A checkpoint has the vectors already.
    if not (folder / CHECKPOINT_FILE).exists():
        _describe_new_labels(network, device)
    if recipe.is_late:
        network.encoder.freeze_lower_half()
    fit(network, labels, recipe, folder, checkpoint_seconds)
    if recipe.is_late and start:
        average_weights(network, start)
    save_network(network, folder / "network")


def _describe_new_labels(network: Network, device: torch.device) -> None:
    for name, vectors in label_vectors(network).items():
        if not vectors.base.any():
            report(f"Reading the descriptions of the {name.replace('_', ' ')}.")
            with half_precision(device):
                vectors.start_from(described_vectors(network.encoder, vectors.labels, vectors.base.shape[1]))


def end_with_input() -> None:
    """Even a parent that is killed closes our input. A trainer left behind would fight the next one."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="framespan_training", description=__doc__)
    parser.add_argument("action", choices=["vocabulary", "fit", "fit-linker", "fit-yang-mitchell"])
    parser.add_argument("folder", type=Path, help="holds recipe.json and the prepared examples")
    parser.add_argument("--start", type=Path, help="a bundle to train further")
    parser.add_argument("--checkpoint-seconds", type=float, default=120)
    parser.add_argument("--end-with-input", action="store_true", help="stop when standard input closes")
    options = parser.parse_args()
    if options.end_with_input:
        threading.Thread(target=end_with_input, daemon=True).start()
    try:
        if options.action == "vocabulary":
            fetch_vocabulary(options.folder)
        elif options.action == "fit-linker":
            fit_linker(options.folder)
        elif options.action == "fit-yang-mitchell":
            fit_network(options.folder, options.checkpoint_seconds)
        else:
            train(options.folder, options.start, options.checkpoint_seconds)
    except (TrainingError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
    # All is written by now. An ordinary exit would have PyTorch's compiler list its leaks, as if a fault.
    os._exit(0)
