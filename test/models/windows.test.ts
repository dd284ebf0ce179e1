import { expect, test, vi } from "vitest";
import type { SentenceWindow } from "../../src/models/system.js";
import { shiftWindow, targetsInCore } from "../../src/models/windows.js";

test("a shifted window is asked in its own numbers, cut to its length, and answers in the sentence's", async () => {
  const own = {
    core: { start: 1, end: 4 },
    syntax: [],
    scoreTargets: vi.fn(async () => [{ tokens: [1, 2], probability: 1, frames: [] }]),
    scoreArguments: vi.fn(async () => [{ spans: [{ start: 0, end: 5 }], frames: [] }]),
  } satisfies SentenceWindow;
  const shifted = shiftWindow(own, 10, 5);
  expect(shifted.core).toEqual({ start: 11, end: 14 });
  expect(await shifted.scoreTargets([[13, 14, 15]])).toMatchObject([{ tokens: [11, 12] }]);
  expect(own.scoreTargets).toHaveBeenCalledWith([[3, 4]]);
  expect(await shifted.scoreArguments([{ tokens: [12], frames: [7] }])).toMatchObject([
    { spans: [{ start: 10, end: 15 }] },
  ]);
  expect(own.scoreArguments).toHaveBeenCalledWith([{ tokens: [2], frames: [7] }]);
});

test("a target belongs to the core that has its first token", () => {
  expect(targetsInCore({ start: 2, end: 5 }, [[1, 2], [2], [4, 6], [5]])).toEqual([1, 2]);
});
