import { describe, expect, test } from "vitest";
import { type CrfScores, Decoders, type TokenRange } from "../../src/decode/index.js";
import { allPaths, greatest, pathScore, spansOfLabels, sum } from "./enumerate.js";
import { forSeeds, Random, randomCrf, times } from "./random.js";

const decoders = await Decoders.load();

const SCORES: Record<string, (random: Random) => number> = {
  mild: (random) => random.between(-3, 3),
  tied: (random) => random.integer(-1, 1),
  // Multiples of 1/8 add up exactly in a float, so any error is the decoder's.
  sharp: (random) => random.integer(-160, 160) / 8,
  extreme: (random) => random.pick([-1000, -100, -50, 0, 50, 1000]) + random.integer(-8, 8) / 8,
  masked: (random) => (random.next() < 0.3 ? -Infinity : random.between(-3, 3)),
};

/** [length, roleCount]: on both sides of each boundary between SIMD vectors. */
const SHAPES = [
  [0, 1],
  [1, 0],
  [3, 0],
  [1, 2],
  [6, 1],
  [4, 2],
  [3, 3],
  [3, 4],
  [2, 7],
  [2, 8],
  [2, 17],
] as const;

function allRanges(length: number): TokenRange[] {
  return times(length, (start) => times(length - start, (i) => ({ start, end: start + i + 1 }))).flat();
}

function largestError(actual: ArrayLike<number>, expected: readonly number[]): number {
  expect(actual.length).toBe(expected.length);
  return greatest([0, ...expected.map((value, i) => Math.abs(value - actual[i]!))]);
}

describe.each(Object.entries(SCORES))("against enumeration, with %s scores", (_, score) => {
  const draw = (random: Random) => {
    const [length, roleCount] = random.pick(SHAPES);
    return randomCrf(length, roleCount, () => score(random));
  };

  test("bestPaths gives the k best sequences, each once", () => {
    forSeeds(150, (random) => {
      const scores = draw(random);
      const k = random.pick([1, 2, 10, 60]);
      const paths = decoders.bestPaths(scores, k);
      const expected = allPaths(scores)
        .slice(0, k)
        .map((path) => path.score);
      expect(
        largestError(
          paths.map((path) => path.score),
          expected,
        ),
      ).toBeLessThan(1e-4);
      expect(
        largestError(
          paths.map((path) => pathScore(scores, path.labels)),
          expected,
        ),
      ).toBeLessThan(1e-4);
      expect(new Set(paths.map((path) => path.labels.join())).size).toBe(paths.length);
      expect(paths.map((path) => path.spans)).toEqual(paths.map((path) => spansOfLabels([...path.labels])));
    });
  });

  test("the partition function and the marginals are the sums over sequences", () => {
    forSeeds(150, (random) => {
      const scores = draw(random);
      const { length, roleCount } = scores;
      const paths = allPaths(scores);
      if (paths.length === 0) {
        expect(decoders.logPartition(scores)).toBe(-Infinity);
        expect(() => decoders.tokenMarginals(scores)).toThrow("every one scores -Infinity");
        expect(() => decoders.spanMarginals(scores)).toThrow("every one scores -Infinity");
        return;
      }
      const logZ =
        paths[0]!.score + Math.log(sum(paths.map((path) => Math.exp(path.score - paths[0]!.score))));
      const ranges = allRanges(length);
      const tokens = times(length, () => times(2 * roleCount + 1, () => 0));
      const spans = ranges.map(() => [1, ...times(roleCount, () => 0)]);
      for (const path of paths) {
        const probability = Math.exp(path.score - logZ);
        for (const [t, label] of path.labels.entries()) tokens[t]![label]! += probability;
        for (const { start, end, role } of spansOfLabels(path.labels)) {
          const row = spans[ranges.findIndex((range) => range.start === start && range.end === end)]!;
          row[role + 1]! += probability;
          row[0]! -= probability;
        }
      }
      expect(decoders.logPartition(scores)).toBeCloseTo(logZ, 4);
      expect(largestError(decoders.tokenMarginals(scores), tokens.flat())).toBeLessThan(1e-5);
      expect(largestError(decoders.spanMarginals(scores), spans.flat())).toBeLessThan(1e-5);
      const some = times(2 * length, () => random.integer(0, ranges.length - 1));
      const listed = decoders.spanMarginals(
        scores,
        some.map((i) => ranges[i]!),
      );
      expect(
        largestError(
          listed,
          some.flatMap((i) => spans[i]!),
        ),
      ).toBeLessThan(1e-5);
    });
  });
});

test("a path that starts far behind and ends far ahead is not lost", () => {
  const emissions = [0, -200, 0, ...times(30, () => [0, -200, 10]).flat()];
  const scores: CrfScores = { length: 31, roleCount: 1, emissions, transitions: times(9, () => 0) };
  expect(decoders.bestPaths(scores)[0]).toMatchObject({
    score: 100,
    spans: [{ start: 0, end: 31, role: 0 }],
  });
  expect(decoders.logPartition(scores)).toBeCloseTo(100, 3);
  expect(decoders.spanMarginals(scores, [{ start: 0, end: 31 }])[1]).toBeCloseTo(1, 3);
});

test("the partition function counts the BIO sequences of a long sentence", () => {
  // With one role, the counts for n tokens are the Fibonacci numbers F(2n + 1).
  const length = 20_000;
  const expected = (2 * length + 1) * Math.log((1 + Math.sqrt(5)) / 2) - Math.log(Math.sqrt(5));
  expect(decoders.logPartition(randomCrf(length, 1, () => 0))).toBeCloseTo(expected, 2);
});

test.each([3, 300])("5,000 tokens with scores up to %d stay consistent", (size) => {
  const random = new Random(size);
  const scores = randomCrf(5000, 5, () => random.between(-size, size));
  const marginals = decoders.tokenMarginals(scores);
  const totals = times(5000, (t) => sum([...marginals.subarray(11 * t, 11 * t + 11)]));
  expect(
    largestError(
      totals,
      times(5000, () => 1),
    ),
  ).toBeLessThan(1e-4);
  const paths = decoders.bestPaths(scores, 5);
  expect(
    largestError(
      paths.map((path) => path.score),
      paths.map((path) => pathScore(scores, path.labels)),
    ),
  ).toBeLessThan(1e-3);
  expect(decoders.logPartition(scores)).toBeGreaterThan(paths[0]!.score);
});
