"""The peer of the comparison `pipeline-t5`: a stand-in for frame-semantic-transformer.

It is a T5 of the same shape with random weights, which generates with that parser's settings. What it writes
is noise, so each batch is made to run for as many steps as its longest given answer has pieces.

Usage: t5_stand_in.py GENERATIONS.json RESULTS.json THREADS SHAPE...
"""

import importlib
import json
import sys
import time
from pathlib import Path
from typing import Any, TypedDict

import torch

# All sizes of T5 share this vocabulary. Only the tokenizer is downloaded.
TOKENIZER = "google-t5/t5-small"
SHAPES = {
    "small": {"d_model": 512, "d_ff": 2048, "num_layers": 6, "num_heads": 8},
    "base": {"d_model": 768, "d_ff": 3072, "num_layers": 12, "num_heads": 12},
}
BATCH_SIZE = 8
SEARCH = {"num_beams": 5, "num_return_sequences": 5, "repetition_penalty": 2.5, "early_stopping": True}


class Generation(TypedDict):
    prompt: str
    answer: str


def generate(model: Any, tokenizer: Any, batch: list[Generation]) -> list[bool]:
    """Says for each answer whether at least its number of pieces was generated."""
    lengths = [len(tokenizer(task["answer"]).input_ids) for task in batch]
    prompts = tokenizer([task["prompt"] for task in batch], padding="longest", return_tensors="pt")
    pieces = model.generate(**prompts, **SEARCH, min_new_tokens=max(lengths), max_new_tokens=max(lengths))
    tokenizer.batch_decode(pieces, skip_special_tokens=True)
    return [pieces.shape[1] - 1 >= length for length in lengths]


def time_shape(transformers: Any, tokenizer: Any, shape: str, stages: list[list[Generation]]) -> object:
    config = transformers.T5Config(**SHAPES[shape], decoder_start_token_id=0)
    model = transformers.T5ForConditionalGeneration(config).eval()
    generate(model, tokenizer, [{"prompt": "A warm-up.", "answer": "Done."}])
    as_long: list[bool] = []
    start = time.perf_counter()
    # A batch has tasks of one stage, so that no short answer waits for a long one of another.
    for tasks in stages:
        for first in range(0, len(tasks), BATCH_SIZE):
            as_long += generate(model, tokenizer, tasks[first : first + BATCH_SIZE])
    return {"microseconds": 1e6 * (time.perf_counter() - start), "asLong": as_long}


def results_of(stages: list[list[Generation]], shapes: tuple[str, ...]) -> dict[str, object]:
    transformers = importlib.import_module("transformers")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(TOKENIZER)
    except OSError as error:
        return {"skipped": f"The tokenizer of {TOKENIZER} cannot be loaded: {str(error).splitlines()[0]}"}
    with torch.inference_mode():
        return {"shapes": {shape: time_shape(transformers, tokenizer, shape, stages) for shape in shapes}}


def main(task_file: str, result_file: str, threads: str, *shapes: str) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(int(threads))
    torch.set_flush_denormal(True)
    stages = json.loads(Path(task_file).read_text(encoding="utf-8"))
    Path(result_file).write_text(json.dumps(results_of(stages, shapes)))


if __name__ == "__main__":
    main(*sys.argv[1:])
