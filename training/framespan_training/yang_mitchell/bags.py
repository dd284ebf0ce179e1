"""The averaged embeddings of Section 4.2: bags of a sentence's words and bags of labels, side by side."""

import torch
from torch import Tensor, nn

from .columns import Batch
from .vectors import means

LABEL_WIDTH = 64


class Bags(nn.Module):
    """Projects the bags that a batch has under `<name>Words` and `<name>Labels`."""

    def __init__(self, name: str, word_inputs: int, label_bags: int, symbol_count: int, width: int) -> None:
        super().__init__()
        self.name = name
        self.labels = nn.Embedding(symbol_count, LABEL_WIDTH)
        self.of_words = nn.Linear(word_inputs, width)
        self.of_labels = nn.Linear(label_bags * LABEL_WIDTH, width)

    def forward(self, batch: Batch, words: Tensor) -> Tensor:
        name = self.name
        word_means = means(words, batch.places(f"{name}Words", "pieceCounts"), batch[f"{name}WordCounts"])
        label_means = means(self.labels.weight, batch[f"{name}Labels"], batch[f"{name}LabelCounts"])
        return torch.add(
            self.of_words(word_means.view(-1, self.of_words.in_features)),
            self.of_labels(label_means.view(-1, self.of_labels.in_features)),
        )
