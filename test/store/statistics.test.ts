// The expected values were computed with SciPy 1.17: `gamma.ppf`, `t.ppf`, `chi2.ppf`, `permutation_test` and
// `false_discovery_control`, on arrays of counts and not on their sums.
import { expect, test } from "vitest";
import { Random, times } from "../../src/random.js";
import { ratesIn } from "../../src/store/query/tally.js";
import { atLeastHalf, logRatioOf, rateIntervals } from "../../src/store/statistics/intervals.js";
import { permutationTest, type Unit } from "../../src/store/statistics/permutation.js";
import { gammaQuantile, studentQuantile } from "../../src/store/statistics/quantiles.js";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function expectNear(found: number[], expected: number[]): void {
  expect(found.map((value, at) => value / expected[at]!)).toEqual(expected.map(() => expect.closeTo(1, 6)));
}

/** The rate of an item in some documents, with its interval. */
function rateOf(counts: number[], words: number[]) {
  const moments = atLeastHalf({
    count: sum(counts),
    squares: sum(counts.map((count) => count ** 2)),
    products: sum(counts.map((count, at) => count * words[at]!)),
  });
  const exposure = {
    units: words.length,
    words: sum(words),
    squaredWords: sum(words.map((each) => each ** 2)),
  };
  return { rate: moments.count / exposure.words, interval: rateIntervals(exposure)(moments) };
}

test.each([
  [0.03, 2.279717249643001e-54, 3.7516818533587952],
  [0.5, 0.0004910345585876278, 4.674201802248074],
  [1, 0.025317807984289876, 5.571643390938898],
  [7.25, 2.9719201512606013, 14.759762756139038],
  [4999, 4861.373048666637, 5139.535089943795],
  [20000, 19723.767600607054, 20279.133627926407],
])("the gamma quantiles at shape %d", (shape, ...expected) => {
  expectNear([gammaQuantile("low", shape), gammaQuantile("high", shape + 1)], expected);
});

test("Student's quantiles", () => {
  expectNear(
    [1, 1.7, 5, 29.5, 1000, 10000].map(studentQuantile),
    [
      12.706204736174694, 5.1188389882530565, 2.5705818356363146, 2.043724966772122, 1.9623390808264083,
      1.960201239890626,
    ],
  );
});

/** Nine documents, of which the first four are one group, and five items. */
const WORDS = [900, 1500, 400, 2100, 1200, 700, 1800, 600, 1100];
const COUNTS = [
  [9, 17, 3, 25, 1, 0, 4, 0, 2],
  [0, 0, 14, 0, 0, 1, 0, 0, 0],
  [4, 8, 2, 9, 6, 3, 10, 2, 5],
  [0, 0, 0, 0, 5, 2, 9, 3, 4],
  [1, 0, 0, 2, 0, 3, 0, 0, 1],
];

test.each([
  [0, 2115.56445, 15164.0725, 3.08771024, 1.36867372, 5.25951383],
  [1, 4.88913863, 19074.7208, 3.94753258, -32.2735557, 19.8320234],
  [2, 3519.46308, 6289.3785, -0.036700104, -0.894740868, 0.811907616],
  [3, 622.040561, 6711.34646, -5.3833843, -15.392408, -2.09228871],
  [4, 124.357514, 2481.16937, -0.274859841, -7.18298641, 8.91270129],
])("the intervals of item %d: of its rate per million words, and of its log ratio", (item, ...expected) => {
  const counts = COUNTS[item]!;
  const { low, high } = rateOf(counts, WORDS).interval!;
  const { logRatio, interval } = logRatioOf(
    rateOf(counts.slice(0, 4), WORDS.slice(0, 4)),
    rateOf(counts.slice(4), WORDS.slice(4)),
  );
  expectNear([1e6 * low, 1e6 * high, logRatio, interval!.low, interval!.high], expected);
});

test("with no bursts an interval is the exact Poisson one, and one document has none", () => {
  const { low, high } = rateOf([5, 5, 5, 5], [25, 25, 25, 25]).interval!;
  expectNear([100 * low, 100 * high], [12.216519585403944, 30.8883779026746]);
  expect(rateOf([20], [100]).interval).toBeNull();
});

function unitsOf(counts: number[][], words: number[], isFirst: (unit: number) => boolean): Unit[] {
  return words.map((own, unit) => {
    const items = [...counts.keys()].filter((item) => counts[item]![unit]! > 0);
    return {
      group: isFirst(unit) ? 0 : 1,
      words: own,
      items,
      counts: items.map((item) => counts[item]![unit]!),
    };
  });
}

test("q is Benjamini and Hochberg's, on every permutation of the documents", async () => {
  const { q, permutations, leastQ } = await permutationTest(
    unitsOf(COUNTS, WORDS, (unit) => unit < 4),
    COUNTS.length,
  );
  expectNear(
    [...q],
    [0.007936507936507936, 0.7883597883597884, 0.8984126984126984, 0.007936507936507936, 0.8984126984126984],
  );
  expect([permutations, leastQ]).toEqual([126, expect.closeTo(1 / 126, 9)]);
});

/** Draws documents whose own rates vary as a gamma distribution does. A small shape makes them bursty. */
function simulation(seed: number) {
  const random = new Random(seed);
  const exponential = (): number => -Math.log(1 - random.next());
  const normal = (): number => Math.sqrt(2 * exponential()) * Math.cos(2 * Math.PI * random.next());
  // A gamma of a whole shape is a sum of exponentials, and one of shape 1/2 is half a squared normal.
  const gamma = (shape: number): number =>
    shape === 0.5 ? normal() ** 2 / 2 : shape === 0.25 ? gammaOfQuarter() : sum(times(shape, exponential));
  function gammaOfQuarter(): number {
    // Jöhnk's method gives a beta of shapes 1/4 and 3/4, whose product with an exponential is the gamma.
    for (;;) {
      const [one, other] = [random.next() ** 4, random.next() ** (4 / 3)];
      if (one + other <= 1) return (exponential() * one) / (one + other);
    }
  }
  function poisson(mean: number): number {
    let count = 0;
    for (let time = exponential(); time < mean; time += exponential()) count++;
    return count;
  }
  return {
    lengths: (documents: number, mean: number) =>
      times(documents, () => Math.ceil(mean * Math.exp(0.6 * normal()))),
    counts: (words: number[], rate: number, shape: number) =>
      words.map((own) => poisson((own * rate * gamma(shape)) / shape)),
  };
}

test.each([
  [12, 2000, 0.5],
  [12, 2000, 2],
  [30, 2000, 0.25],
  [30, 2000, 1],
  [100, 2000, 0.5],
  [400, 50, 0.25],
])(
  "intervals cover the truth in 92 to 98 of 100 corpora of %d documents of %d words, at shape %d",
  (documents, length, shape) => {
    const { lengths, counts } = simulation(documents);
    const draw = (rate: number) => {
      const words = lengths(documents, length);
      return rateOf(counts(words, rate, shape), words);
    };
    const trials = times(1000, () => {
      const [a, b] = [draw(0.004), draw(0.002)];
      const ratio = logRatioOf(a, b).interval!;
      return [a.interval!.low <= 0.004 && 0.004 <= a.interval!.high, ratio.low <= 1 && 1 <= ratio.high];
    });
    for (const kind of [0, 1]) {
      const coverage = trials.filter((trial) => trial[kind]).length / trials.length;
      expect(coverage).toBeGreaterThanOrEqual(0.92);
      expect(coverage).toBeLessThanOrEqual(0.98);
    }
  },
);

test("bursty items differ between alike groups in few of 20 corpora, and a real difference is found", async () => {
  const { lengths, counts } = simulation(3);
  const isFirst = (unit: number): boolean => unit < 6;
  const found: number[][] = [];
  for (const factor of [...times(20, () => 1), 8]) {
    const words = lengths(12, 3000);
    const items = times(100, (item) => counts(words, 0.02 / (1 + item), 1));
    items[0] = counts(
      words.map((own, unit) => (isFirst(unit) ? factor * own : own)),
      0.004,
      20,
    );
    const { q } = await permutationTest(unitsOf(items, words, isFirst), items.length);
    found.push([...q.keys()].filter((item) => q[item]! < 0.05));
  }
  expect(found.pop()).toContain(0);
  expect(found.filter((items) => items.length > 0).length).toBeLessThanOrEqual(3);
});

test("an interval from two documents ends at one for each word", () => {
  const rateOf = ratesIn({ units: 2, words: 20, squaredWords: 200 });
  const { interval } = rateOf({ count: 3, documents: 1, largest: 3, squares: 9, products: 30 });
  expect(interval).toMatchObject({ high: 1e6 });
});
