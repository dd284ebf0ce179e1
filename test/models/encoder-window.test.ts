import fc from "fast-check";
import { expect, test } from "vitest";
import { WINDOW_PIECES, windowsOf } from "../../src/models/encoder-crf/window.js";
import { MAX_PIECES_PER_TOKEN } from "../../src/text/word-pieces.js";

test("a sentence that fits is one window", () => {
  expect(windowsOf(new Array(WINDOW_PIECES).fill(1))).toEqual([
    { start: 0, end: WINDOW_PIECES, core: { start: 0, end: WINDOW_PIECES } },
  ]);
});

test("windows fit the encoder, their cores tile the sentence, and each core has context", () => {
  const counts = fc.array(fc.integer({ min: 1, max: MAX_PIECES_PER_TOKEN }), { maxLength: 400, size: "max" });
  fc.assert(
    fc.property(counts, (counts) => {
      const pieces = (start: number, end: number) =>
        counts.slice(start, end).reduce((total, count) => total + count, 0);
      let next = 0;
      for (const { start, end, core } of windowsOf(counts)) {
        expect(pieces(start, end)).toBeLessThanOrEqual(WINDOW_PIECES);
        expect(core.start).toBe(next);
        if (start > 0) expect(pieces(start, core.start)).toBeGreaterThan(40);
        if (end < counts.length) expect(pieces(core.end, end)).toBeGreaterThan(40);
        next = core.end;
      }
      expect(next).toBe(counts.length);
    }),
    { seed: 1 },
  );
});
