import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { Random, times } from "../random.js";
import { type Predictions, pairUp } from "./report.js";
import { type Credit, type Measure, SemevalScorer } from "./semeval.js";
import { counted, type Points, ratesOf, sum } from "./tally.js";

/** The number of bootstrap samples, as in Yang and Mitchell 2017, Section 7.3. */
const SAMPLES = 1000;
const SEED = 1;

export interface Difference {
  otherF1: number;
  /** Our F1 less the other's. */
  gain: number;
  /** The middle 95% of the samples' gains. */
  interval: [number, number];
  /** The two-sided p-value. It is never 0, since a thousand samples cannot show less than 0.002. */
  p: number;
}

export type Comparison = Record<Credit, Record<Measure, Difference>>;

/** The paired bootstrap test (Efron and Tibshirani 1994), on two systems' points for the sentences that count. */
export function pairedBootstrap(ours: readonly Points[], others: readonly Points[]): Difference {
  const scored = [...ours.keys()];
  const f1Of = (points: readonly Points[], sample: readonly number[]): number =>
    ratesOf(sum(sample.map((sentence) => points[sentence]!))).f1;
  const gainOn = (sample: readonly number[]): number => f1Of(ours, sample) - f1Of(others, sample);
  const random = new Random(SEED);
  const gains = times(SAMPLES, () => gainOn(scored.map(() => random.pick(scored)))).sort(
    (left, right) => left - right,
  );
  const tail = Math.min(gains.filter((gain) => gain <= 0).length, gains.filter((gain) => gain >= 0).length);
  const outside = Math.round(0.025 * SAMPLES);
  return {
    otherF1: f1Of(others, scored),
    gain: gainOn(scored),
    interval: [gains[outside]!, gains[SAMPLES - 1 - outside]!],
    p: Math.min(1, (2 * (tail + 1)) / (SAMPLES + 1)),
  };
}

export function comparePredictions(
  gold: readonly AnnotatedSentence[],
  ours: Predictions,
  others: Predictions,
  lexicon: Lexicon,
): Comparison {
  const scorer = new SemevalScorer(lexicon);
  const compareWith = (credit: Credit): Comparison[Credit] => {
    const [first, second] = [ours, others].map((predictions) =>
      pairUp(gold, predictions).map(({ truth, guess }) => scorer.points(truth, guess, credit)),
    );
    const test = (measure: Measure): Difference =>
      pairedBootstrap(
        counted(first!.map((points) => points[measure])),
        counted(second!.map((points) => points[measure])),
      );
    return { full: test("full"), frames: test("frames"), arguments: test("arguments") };
  };
  return { exact: compareWith("exact"), partial: compareWith("partial") };
}
