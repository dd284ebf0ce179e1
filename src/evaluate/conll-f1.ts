// The three measures of coreference whose mean F1 is the CoNLL score, as Pradhan et al. (2014) define them.
import { type Rates, share } from "./tally.js";

/** The entities of one document, each as the keys of its mentions. */
export type Clusters = readonly (readonly string[])[];

export interface ConllScores {
  muc: Rates;
  bCubed: Rates;
  ceaf: Rates;
  conllF1: number;
}

/** A measure's recall of `key` by `response`, as a numerator and a denominator. Precision swaps the two. */
type Measure = (key: Clusters, response: Clusters) => [number, number];

export function conllScores(documents: readonly { gold: Clusters; predicted: Clusters }[]): ConllScores {
  const ratesBy = (measure: Measure): Rates => {
    const rate = (parts: [number, number][]): number =>
      share(total(parts.map(([part]) => part)), total(parts.map(([, whole]) => whole)));
    const recall = rate(documents.map(({ gold, predicted }) => measure(gold, predicted)));
    const precision = rate(documents.map(({ gold, predicted }) => measure(predicted, gold)));
    return { precision, recall, f1: share(2 * precision * recall, precision + recall) };
  };
  const [muc, bCubed, ceaf] = [mucOf, bCubedOf, ceafOf].map(ratesBy) as [Rates, Rates, Rates];
  return { muc, bCubed, ceaf, conllF1: (muc.f1 + bCubed.f1 + ceaf.f1) / 3 };
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** [key, response]: how many mentions each pair of entities shares. */
function sharedCounts(key: Clusters, response: Clusters): number[][] {
  const sets = response.map((cluster) => new Set(cluster));
  return key.map((cluster) => sets.map((set) => cluster.filter((mention) => set.has(mention)).length));
}

const mucOf: Measure = (key, response) => [
  total(sharedCounts(key, response).flatMap((row) => row.map((count) => Math.max(count - 1, 0)))),
  total(key.map(({ length }) => length - 1)),
];

const bCubedOf: Measure = (key, response) => [
  total(
    sharedCounts(key, response).flatMap((row, place) => row.map((count) => count ** 2 / key[place]!.length)),
  ),
  total(key.map(({ length }) => length)),
];

const ceafOf: Measure = (key, response) => {
  const likeness = sharedCounts(key, response).map((row, own) =>
    row.map((count, other) => (2 * count) / (key[own]!.length + response[other]!.length)),
  );
  return [bestAssignment(likeness), key.length];
};

/** The greatest sum of weights with at most one in each row and column, by the Hungarian method. */
function bestAssignment(weights: readonly (readonly number[])[]): number {
  const size = Math.max(weights.length, weights[0]?.length ?? 0);
  const cost = (row: number, column: number): number => -(weights[row]?.[column] ?? 0);
  const [rowPotential, columnPotential] = [new Float64Array(size), new Float64Array(size + 1)];
  // The last column is a spare one, from which each new row sets out.
  const rowAt = new Int32Array(size + 1).fill(-1);
  for (let row = 0; row < size; row++) {
    const slack = new Float64Array(size).fill(Number.POSITIVE_INFINITY);
    const cameFrom = new Int32Array(size);
    const visited = new Set<number>();
    let column = size;
    rowAt[column] = row;
    while (rowAt[column] !== -1) {
      visited.add(column);
      let next = -1;
      for (let other = 0; other < size; other++) {
        if (visited.has(other)) continue;
        const reduced = cost(rowAt[column]!, other) - rowPotential[rowAt[column]!]! - columnPotential[other]!;
        if (reduced < slack[other]!) [slack[other], cameFrom[other]] = [reduced, column];
        if (next < 0 || slack[other]! < slack[next]!) next = other;
      }
      const step = slack[next]!;
      for (const other of visited) {
        rowPotential[rowAt[other]!]! += step;
        columnPotential[other]! -= step;
      }
      for (let other = 0; other < size; other++) if (!visited.has(other)) slack[other]! -= step;
      column = next;
    }
    for (; column !== size; column = cameFrom[column]!) rowAt[column] = rowAt[cameFrom[column]!]!;
  }
  return total(Array.from({ length: size }, (_, column) => -cost(rowAt[column]!, column)));
}
