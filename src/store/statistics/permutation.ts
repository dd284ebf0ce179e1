// Tests every item for a difference in rate between two groups, by dealing whole units into the groups again.
//
// An item's score is its count in one group less what its overall rate predicts there, over that difference's standard
// deviation. Its q is the number of items that score as high in an average deal, over the number that really do. That is
// Benjamini and Hochberg's correction of p-values from one null distribution, to which every item contributes.
import { setImmediate } from "node:timers/promises";
import { Random } from "../../random.js";

/** A document, or several that stay together. */
export interface Unit {
  group: 0 | 1;
  words: number;
  /** The numbers of the items that it has, and the count of each. */
  items: number[];
  counts: number[];
}

export interface PermutationTest {
  /** By item. */
  scores: Float64Array;
  q: Float64Array;
  /** How many deals were scored. If there are few enough, that is all of them. */
  permutations: number;
  /** No item of any corpus with groups of these sizes could have a lower q. */
  leastQ: number;
}

/** There are as many deals as take about `operations`, within these bounds. */
const DEALS = { least: 200, most: 2000, operations: 1.5e8 };

/** What finding a score among the real ones costs, in additions. */
const SEARCH_COST = 40;

/** Other work gets a turn of the event loop after this many deals. */
const DEALS_PER_TURN = 20;

/** Scores that are equal but for rounding count as equal. */
const SLACK = 1 + 1e-9;

export async function permutationTest(
  units: readonly Unit[],
  itemCount: number,
  signal?: AbortSignal,
): Promise<PermutationTest> {
  const groups = [0, 1].map((group) => [...units.keys()].filter((unit) => units[unit]!.group === group));
  const real = groups.sort((left, right) => left.length - right.length)[0]!;
  const scoresOf = scorerOf(units, itemCount);
  const scores = scoresOf(real).slice();
  const rising = scores.toSorted();

  const cells = units.reduce((sum, { items }) => sum + items.length, 0);
  const cost = (cells * real.length) / units.length + SEARCH_COST * itemCount;
  const affordable = Math.max(DEALS.least, Math.min(DEALS.most, Math.floor(DEALS.operations / cost)));
  const possible = real.reduce((ways, _, taken) => (ways * (units.length - taken)) / (taken + 1), 1);
  const deals =
    possible <= affordable
      ? everyDeal(units.length, real.length)
      : randomDeals(units.length, real, affordable);

  // At each place, how many dealt scores reach exactly that many of the real ones.
  const reached = new Float64Array(itemCount + 1);
  let permutations = 0;
  for (const deal of deals) {
    for (const score of scoresOf(deal)) reached[countUpTo(rising, score * SLACK)]!++;
    if (++permutations % DEALS_PER_TURN === 0) await setImmediate(undefined, { signal });
  }

  const qByRank = new Float64Array(itemCount);
  let [asHigh, least] = [permutations * itemCount, 1];
  for (let rank = 0; rank < itemCount; rank++) {
    asHigh -= reached[rank]!;
    least = Math.min(least, asHigh / permutations / (itemCount - rank));
    qByRank[rank] = least;
  }
  const q = scores.map((score) => qByRank[countUpTo(rising, score) - 1]!);
  return { scores, q, permutations, leastQ: (2 * real.length === units.length ? 2 : 1) / possible };
}

function countUpTo(rising: Float64Array, score: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle]! <= score) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives every item's score when some units are one group. It reuses one array. */
function scorerOf(units: readonly Unit[], itemCount: number): (deal: readonly number[]) => Float64Array {
  const totalOf = (some: readonly Unit[], power: number): number =>
    some.reduce((sum, { words }) => sum + words ** power, 0);
  const [words, squaredWords] = [totalOf(units, 1), totalOf(units, 2)];
  const [counts, squares, products, scores] = [0, 1, 2, 3].map(
    () => new Float64Array(itemCount),
  ) as Four<Float64Array>;
  for (const unit of units) {
    for (const [at, item] of unit.items.entries()) {
      counts[item]! += unit.counts[at]!;
      squares[item]! += unit.counts[at]! ** 2;
      products[item]! += unit.counts[at]! * unit.words;
    }
  }
  const weights = counts.map((count, item) => {
    const rate = count / words;
    const residuals = squares[item]! - 2 * rate * products[item]! + rate ** 2 * squaredWords;
    return residuals > (SLACK - 1) * squares[item]! ? 1 / Math.sqrt(residuals) : 0;
  });
  return (deal) => {
    const dealt = deal.map((unit) => units[unit]!);
    scores.fill(0);
    for (const { items, counts: own } of dealt)
      for (let at = 0; at < items.length; at++) scores[items[at]!]! += own[at]!;
    // The group's part of the variance, if a unit's variance grows as its words do, or as their square. The larger is
    // taken, so that a group of long documents is not found to differ from one of short documents for that alone.
    const [share, squaredShare] = [totalOf(dealt, 1) / words, totalOf(dealt, 2) / squaredWords];
    const part = Math.max(
      share * (1 - share),
      (1 - share) ** 2 * squaredShare + share ** 2 * (1 - squaredShare),
    );
    const scale = 1 / Math.sqrt(part);
    for (let item = 0; item < itemCount; item++) {
      const excess = Math.abs(scores[item]! - share * counts[item]!);
      scores[item] = excess > SLACK - 1 ? excess * weights[item]! * scale : 0;
    }
    return scores;
  };
}

type Four<Item> = [Item, Item, Item, Item];

function* everyDeal(units: number, size: number, dealt: number[] = []): Generator<number[]> {
  if (dealt.length === size) return yield dealt;
  for (let unit = (dealt.at(-1) ?? -1) + 1; unit < units; unit++)
    yield* everyDeal(units, size, [...dealt, unit]);
}

/** The real deal is one of them, so no q is 0. The seed is fixed, so a question always has one answer. */
function* randomDeals(units: number, real: number[], count: number): Generator<number[]> {
  yield real;
  const random = new Random(1);
  const deck = Array.from({ length: units }, (_, unit) => unit);
  for (let deal = 1; deal < count; deal++) {
    for (const place of real.keys()) {
      const other = random.integer(place, units - 1);
      [deck[place], deck[other]] = [deck[other]!, deck[place]!];
    }
    yield deck.slice(0, real.length);
  }
}
