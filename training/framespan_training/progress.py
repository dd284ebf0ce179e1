"""What a run tells its user, on standard error."""

import sys
import time

REPORT_SECONDS = 30


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Progress:
    """Reports the loss, the rate and the time left, every so often."""

    def __init__(self, steps: int, first_step: int, unit: str) -> None:
        self.steps, self.first_step, self.unit = steps, first_step, unit
        self.started = self.reported = time.monotonic()
        self.losses: list[float] = []
        self.size = 0

    def add(self, step: int, loss: float, size: int) -> None:
        self.losses.append(loss)
        self.size += size
        now = time.monotonic()
        if now - self.reported < REPORT_SECONDS and step not in (self.first_step + 1, self.steps):
            return
        minutes_left = (now - self.started) / (step - self.first_step) * (self.steps - step) / 60
        report(
            f"Step {step}/{self.steps}: loss {sum(self.losses) / len(self.losses):.3f}, "
            f"{self.size / (now - self.reported):.0f} {self.unit}/s, {minutes_left:.0f} min left"
        )
        self.reported, self.losses, self.size = now, [], 0
