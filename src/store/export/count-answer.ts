import type { Cell } from "../../output/write-csv.js";
import type { AskOptions, Corpus } from "../corpus.js";
import { checkArguments, type Question } from "../query/arguments.js";
import { COUNTED_ROWS, type CountQuestion } from "../query/counted-rows.js";
import { type CountList, countsOf, type GroupCount } from "../query/counts.js";
import type { Columns } from "./columns.js";
import { metadataObject } from "./metadata-object.js";
import type { Answer } from "./write-answer.js";

type CountRow = Record<string, unknown> & Partial<GroupCount>;

/** Counts are ranked, so they are computed all at once. The other answers are fetched page by page. */
export function isCount(question: Question): question is CountQuestion {
  return question in COUNTED_ROWS;
}

/** An answer with a row for each count, or with `groupBy` for each group of each count. */
export async function countAnswer(
  corpus: Corpus,
  question: CountQuestion,
  given: unknown,
  options: AskOptions,
): Promise<Answer<CountRow>> {
  const checked = checkArguments(question, given);
  const counts = await corpus.read((reader) => countsOf(reader, question, checked, options), options);
  const fields = checked.groupBy?.map(({ field }) => field) ?? [];
  const rows = rowsOf(counts, fields.length > 0);
  return {
    async next(size) {
      const page: CountRow[] = [];
      for (let row = rows.next(); !row.done; row = rows.next()) if (page.push(row.value) === size) break;
      return page;
    },
    hasMore: () => counts.hasNextPage,
    columns: async () => columnsOf(counts.keys, fields),
    json: ({ group, ...row }) => ({ ...row, ...(group && { group: metadataObject(group) }) }),
  };
}

function* rowsOf<Key extends string>(counts: CountList<Key>, isGrouped: boolean): Generator<CountRow> {
  for (const { node } of counts.edges()) {
    const { groups, ...count } = node;
    if (!isGrouped) yield count;
    for (const group of groups) yield { ...count, ...group };
  }
}

function columnsOf(keys: readonly string[], fields: readonly string[]): Columns<CountRow> {
  const figures = [
    "count",
    "documentCount",
    ...(fields.length > 0 ? ["sentenceCount"] : []),
    "perThousandSentences",
  ];
  const columnOf = (key: string): Columns<CountRow>[number] => [
    key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    (row) => row[key] as Cell,
  ];
  const own = [...keys, ...figures].map((key) => columnOf(key)[0]);
  return [
    ...keys.map(columnOf),
    ...fields.map((field, index): Columns<CountRow>[number] => [
      own.includes(field) ? `metadata.${field}` : field,
      (row) => row.group![index]!.value,
    ]),
    ...figures.map(columnOf),
  ];
}
