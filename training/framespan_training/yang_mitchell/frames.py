"""The frame network (Section 5). `src/models/yang-mitchell/frame-features.ts` says what is in each bag."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batches import UnitChoices
from ..losses import Outcome, frame_outcome
from .bags import Bags
from .columns import Batch, starts_of
from .vectors import WordVectors

WIDTH = 256
WORD_BAGS = 4
DROPOUT = 0.3


class FrameNetwork(nn.Module):
    unit_frames: Tensor

    def __init__(self, words: Tensor, unit_frames: list[int], frame_count: int, symbol_count: int) -> None:
        super().__init__()
        self.register_buffer("unit_frames", torch.tensor(unit_frames))
        self.words = WordVectors(words)
        self.target = Bags("target", WORD_BAGS * words.shape[1], 1, symbol_count, WIDTH)
        self.frames = nn.Linear(WIDTH, frame_count)
        self.absent = nn.Linear(WIDTH, 1)
        # Learnt biases: one for each lexical unit, and one for each pair of a unit's part of speech and the
        # target's tag.
        self.unit_shifts = nn.Embedding(len(unit_frames), 1, sparse=True)
        self.fits = nn.Embedding(symbol_count, 1, sparse=True)
        nn.init.zeros_(self.unit_shifts.weight)
        nn.init.zeros_(self.fits.weight)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Gives the scores of frames (Equation 7) [examples, frames], of "no target" [examples], and of each
        candidate lexical unit [units].
        """
        words = functional.dropout(self.words.of(batch), DROPOUT, self.training)
        hidden = functional.dropout(self.target(batch, words).relu(), DROPOUT, self.training)
        frames, units = self.frames(hidden), batch["units"]
        shifts = (self.unit_shifts(units) + self.fits(batch["unitFits"]))[:, 0]
        return (
            frames,
            self.absent(hidden)[:, 0],
            frames[batch.owners("units"), self.unit_frames[units]] + shifts,
        )

    def outcome(self, batch: Batch) -> Outcome:
        owners = batch.owners("units")
        choices = UnitChoices(
            optional=batch["optional"].bool(),
            owners=owners,
            places=torch.arange(len(owners), device=owners.device) - starts_of(batch.sizes["units"])[owners],
            right=batch["right"].bool(),
            targets=batch.owners("frame"),
            frames=batch["frame"],
        )
        outcome = frame_outcome(*self.forward(batch), choices)
        if choices.optional.any():
            return outcome
        return Outcome(outcome.loss, {"frames": outcome.counts["frames"]})
