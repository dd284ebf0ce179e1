import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked } from "../query/arguments.js";
import type { KeyItem } from "../query/keyness/keyness.js";
import type { Columns } from "./columns.js";
import { slicesOf } from "./paging.js";
import type { Answer } from "./write-answer.js";

const SIDES = ["a", "b"] as const;

const OWN: Columns<KeyItem> = [
  ["item", (each) => each.item],
  ["log_ratio", (each) => each.logRatio],
  ["interval_low", (each) => each.interval?.low],
  ["interval_high", (each) => each.interval?.high],
  ["q", (each) => each.q],
  ...SIDES.flatMap(
    (side): Columns<KeyItem> => [
      [`${side}.count`, (each) => each[side].count],
      [`${side}.largest_document_share`, (each) => each[side].largestDocumentShare],
    ],
  ),
];

const RATES = SIDES.flatMap(
  (side): Columns<KeyItem> => [
    [`${side}.document_count`, (each) => each[side].documentCount],
    [`${side}.per_million_words`, (each) => each[side].perMillionWords],
    [`${side}.interval_low`, (each) => each[side].interval?.low],
    [`${side}.interval_high`, (each) => each[side].interval?.high],
  ],
);

export async function keynessAnswer(
  corpus: Corpus,
  question: Checked<"keyness">,
  options: AskOptions,
): Promise<Answer<KeyItem>> {
  const keyness = await corpus.keyness(question, options);
  const sizes = SIDES.map((side) => {
    const { documentCount, unitCount, wordCount } = keyness[side];
    const units = question.unit === undefined ? "" : `, units: ${unitCount}`;
    return `${side} (documents: ${documentCount}${units}, words: ${wordCount})`;
  });
  const summary = `${keyness.totalCount} items were compared between ${sizes.join(" and ")}, in ${keyness.permutations} permutations.`;
  return {
    ...slicesOf(keyness.edges.map(({ node }) => node).values(), keyness.hasNextPage),
    brief: async () => OWN,
    columns: async () => [...OWN, ...RATES],
    json: (item) => item,
    notes: async () => [summary, ...keyness.notes],
  };
}
