import { isIn, raw, type Sql, sql } from "../../sql.js";
import { atLeastHalf, type Interval, logRatioOf, rateIntervals } from "../../statistics/intervals.js";
import type { Checked } from "../arguments.js";
import type { CountPage } from "../counts.js";
import { cursorOf, skippedBy } from "../page.js";
import type { Reader } from "../snapshot.js";
import { type Figures, NO_FIGURES, type Rate, ratesIn } from "../tally.js";
import { itemRows } from "./items.js";
import { type Sample, type Side, withSample } from "./sample.js";
import { type TestedItems, testItems } from "./test-items.js";

/** How one item's rate differs between two groups. */
export interface KeyItem {
  item: string;
  /** The base-2 logarithm of its rate in `a` over that in `b`, with a count of 0 taken as 0.5. */
  logRatio: number;
  interval: Interval | null;
  /** The share of false discoveries to expect among the items down to this one. */
  q: number;
  a: Rate;
  b: Rate;
}

export interface KeynessGroup {
  documentCount: number;
  unitCount: number;
  wordCount: number;
}

export interface Keyness extends CountPage<KeyItem> {
  a: KeynessGroup;
  b: KeynessGroup;
  permutations: number;
  /** Whether the groups have so few units that no difference could be shown, however large. */
  tooFewDocuments: boolean;
  notes: string[];
}

/** The usual level for q. It only decides whether there are too few documents. */
const LEVEL = 0.05;

/** Compares the rates of some items in two groups of documents, surest difference first. */
export async function keynessOf(
  reader: Reader,
  question: Checked<"keyness">,
  signal?: AbortSignal,
): Promise<Keyness> {
  const { first, after, minCount } = question;
  const skipped = skippedBy(after);
  const counted = await itemRows(reader, question);
  const key = counted.keys[0]!;
  const rows = sql`(SELECT document_key, ${raw(`"${key}"`)} AS item FROM ${counted.rows})`;
  return withSample(reader, question, counted.matches.documents, async (sample) => {
    const test = await testItems(reader, rows, sample, minCount, signal);
    const { items, q, scores } = test;
    const order = [...items.keys()].sort(
      (left, right) => q[left]! - q[right]! || scores[right]! - scores[left]!,
    );
    const page = order.slice(skipped, first === undefined ? undefined : skipped + first);
    const keys = page.map((number) => items[number]!);
    const [figuresOf, label] = await Promise.all([
      figuresBySide(reader, rows, sample, keys),
      counted.label?.(keys.map((item) => ({ [key]: item }))),
    ]);
    const [inA, inB] = sample.sides.map(estimatesIn);
    const edges = keys.map((item, at) => {
      const [a, b] = [inA!(figuresOf(0, item)), inB!(figuresOf(1, item))];
      const shown = label?.({ [key]: item }) as Record<string, string> | undefined;
      const node = {
        item: shown?.[key] ?? item,
        ...logRatioOf(a, b),
        q: q[page[at]!]!,
        a: a.shown,
        b: b.shown,
      };
      return { cursor: cursorOf(skipped + at + 1), node };
    });
    const paging = { edges, totalCount: items.length, hasNextPage: skipped + page.length < items.length };
    return { ...paging, ...summaryOf(sample, test) };
  });
}

/** Gives an item's rate in one group as it is shown, and as it enters the ratio. */
function estimatesIn(side: Side) {
  const [rateOf, intervalOf] = [ratesIn(side), rateIntervals(side)];
  return (figures: Figures) => {
    const moments = atLeastHalf(figures);
    return { shown: rateOf(figures), rate: moments.count / side.words, interval: intervalOf(moments) };
  };
}

async function figuresBySide({ all }: Reader, rows: Sql, { table, sides }: Sample, items: readonly string[]) {
  const byDocument = sql`(SELECT item, document_key, count(*)::DOUBLE AS n FROM ${rows} WHERE ${isIn(raw("item"), items)} GROUP BY ALL)
    JOIN ${table} USING (document_key)`;
  const byUnit = sides.every(({ units, documents }) => units === documents)
    ? sql`(SELECT item, side, words, n, 1 AS documents, n AS largest FROM ${byDocument})`
    : sql`(SELECT item, side, unit, sum(n) AS n, count(*) AS documents, max(n) AS largest FROM ${byDocument} GROUP BY ALL)
      JOIN (SELECT side, unit, sum(words) AS words FROM ${table} GROUP BY ALL) USING (side, unit)`;
  const found = await all<Figures & { side: number; item: string }>(sql`
    SELECT item, side, sum(n) AS count, sum(documents)::DOUBLE AS documents, sum(n * n) AS squares, sum(n * words) AS products, max(largest) AS largest
    FROM ${byUnit} GROUP BY item, side`);
  const byKey = new Map(found.map((row) => [`${row.side} ${row.item}`, row]));
  return (side: number, item: string): Figures => byKey.get(`${side} ${item}`) ?? NO_FIGURES;
}

function summaryOf({ sides, shared }: Sample, { leastQ, permutations, items, eligible }: TestedItems) {
  const [a, b] = sides.map(({ documents, units, words }) => ({
    documentCount: documents,
    unitCount: units,
    wordCount: words,
  }));
  const tooFewDocuments = leastQ >= LEVEL || sides.some(({ units }) => units < 2);
  const notes = [
    tooFewDocuments &&
      `There are too few to tell a difference from chance: the groups have ${a!.unitCount} and ${b!.unitCount} sampled units.`,
    shared > 0 && `Documents that are in both groups are left out (${shared}).`,
    eligible > items.length &&
      `Only the commonest ${items.length.toLocaleString("en")} of ${eligible.toLocaleString("en")} items are tested.`,
  ];
  return { a: a!, b: b!, permutations, tooFewDocuments, notes: notes.filter((note) => note !== false) };
}
