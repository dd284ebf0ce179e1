import type { AnnotatedInstance } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { tokenize } from "../text/tokenize.js";
import type { PairedSentence } from "./report.js";
import { itemsOf, SemevalScorer } from "./semeval.js";
import { type Points, type Rates, ratesOf, sum } from "./tally.js";

export const BREAKDOWN_KINDS = ["frame", "role", "length", "role-frequency"] as const;
export type BreakdownKind = (typeof BREAKDOWN_KINDS)[number];

/** The scores, with exact credit, of one slice of the data, such as a frame or a range of lengths. */
export interface BreakdownRow extends Rates {
  name: string;
  /** The size of the slice: in gold instances, gold arguments, sentences or roles, by the kind of breakdown. */
  count: number;
}

/**
 * The upper end of every bin but the last, which is open. The bins of length are from Yang and Mitchell 2017,
 * Section 7.6.
 */
const LENGTH_BINS = [10, 20, 30, 40, 50, 60];
const FREQUENCY_BINS = [0, 1, 4, 9, 19, 49];

export function breakDown(
  kind: BreakdownKind,
  sentences: readonly PairedSentence[],
  lexicon: Lexicon,
): BreakdownRow[] {
  if (kind === "length") {
    const scorer = new SemevalScorer(lexicon);
    const points = sentences.map(({ truth, guess }) => scorer.points(truth, guess, "exact").full);
    return binned(points, (place) => tokenize(sentences[place]!.text).length, 1, LENGTH_BINS);
  }
  const tallies = tally(sentences, kind === "frame" ? frameItems : roleItems);
  if (kind === "role-frequency") {
    const points = [...tallies.values()];
    return binned(points, (place) => points[place]!.gold, 0, FREQUENCY_BINS);
  }
  return Array.from(tallies, ([name, points]) => ({ name, count: points.gold, ...ratesOf(points) })).sort(
    (left, right) => right.count - left.count || (left.name < right.name ? -1 : 1),
  );
}

/** What an instance adds to the row `name`. Two items of one target match if their names and keys do. */
type ItemsOf = (instance: AnnotatedInstance) => { name: string; key: string }[];

const frameItems: ItemsOf = ({ frame }) => [{ name: frame, key: "" }];

const roleItems: ItemsOf = (instance) =>
  itemsOf(instance).map(({ role, key }) => ({ name: `${instance.frame}.${role}`, key }));

function tally(sentences: readonly PairedSentence[], items: ItemsOf): Map<string, Points> {
  const tallies = new Map<string, Points>();
  const add = (name: string, kind: keyof Points): void => {
    if (!tallies.has(name)) tallies.set(name, { matched: 0, predicted: 0, gold: 0 });
    tallies.get(name)![kind]++;
  };
  for (const { truth, guess } of sentences) {
    const unmatched = new Set<string>();
    for (const [target, instance] of truth) {
      for (const { name, key } of items(instance)) {
        add(name, "gold");
        unmatched.add(`${target} ${name} ${key}`);
      }
    }
    for (const [target, instance] of guess) {
      for (const { name, key } of items(instance)) {
        add(name, "predicted");
        if (unmatched.delete(`${target} ${name} ${key}`)) add(name, "matched");
      }
    }
  }
  return tallies;
}

/** A row for each bin that is not empty. */
function binned(
  points: readonly Points[],
  sizeOf: (place: number) => number,
  least: number,
  ends: readonly number[],
): BreakdownRow[] {
  const sizes = points.map((_, place) => sizeOf(place));
  return [...ends, Number.POSITIVE_INFINITY].flatMap((last, bin) => {
    const first = bin === 0 ? least : ends[bin - 1]! + 1;
    const own = points.filter((_, place) => sizes[place]! >= first && sizes[place]! <= last);
    const name = first === last ? `${first}` : bin < ends.length ? `${first}–${last}` : `over ${first - 1}`;
    return own.length > 0 ? { name, count: own.length, ...ratesOf(sum(own)) } : [];
  });
}
