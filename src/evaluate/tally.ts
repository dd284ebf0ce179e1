export interface Points {
  matched: number;
  predicted: number;
  gold: number;
}

/** As fractions. */
export interface Rates {
  precision: number;
  recall: number;
  f1: number;
}

/** Micro-averaged. */
export interface Scores extends Rates {
  sentences: number;
  goldPoints: number;
  predictedPoints: number;
}

export function share(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

export function sum(points: readonly Points[]): Points {
  const total = (kind: keyof Points): number => points.reduce((value, item) => value + item[kind], 0);
  return { matched: total("matched"), predicted: total("predicted"), gold: total("gold") };
}

export function ratesOf({ matched, predicted, gold }: Points): Rates {
  return {
    precision: share(matched, predicted),
    recall: share(matched, gold),
    f1: share(2 * matched, predicted + gold),
  };
}

/**
 * The sentences that count towards a score. One with no gold points is left out, along with its predictions.
 */
export function counted(sentences: readonly Points[]): Points[] {
  return sentences.filter(({ gold }) => gold > 0);
}

export function scoresOf(sentences: readonly Points[]): Scores {
  const scored = counted(sentences);
  const total = sum(scored);
  return {
    sentences: scored.length,
    goldPoints: total.gold,
    predictedPoints: total.predicted,
    ...ratesOf(total),
  };
}
