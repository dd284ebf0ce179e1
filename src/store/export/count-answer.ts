import type { Cell } from "../../output/write-csv.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked, Grouping } from "../query/arguments.js";
import type { CountQuestion } from "../query/counted-rows.js";
import { type Count, countsOf, type GroupCount } from "../query/counts.js";
import { eventCountsOf } from "../query/events/events.js";
import { type ProfileEntry, RELATION_NAMES } from "../query/profile.js";
import type { Columns } from "./columns.js";
import { metadataObject } from "./metadata-object.js";
import { slicesOf } from "./paging.js";
import type { Answer } from "./write-answer.js";

type CountRow = Record<string, unknown> & Partial<GroupCount>;

/** The columns that a table in a terminal does without. */
const TOO_WIDE = new Set(["sentence_count", "word_count", "largest_document_share"]);

export async function countAnswer<Name extends CountQuestion>(
  corpus: Corpus,
  name: Name,
  question: Checked<Name>,
  options: AskOptions,
): Promise<Answer<CountRow>> {
  const counts = await corpus.read((reader) => countsOf(reader, name, question, options), options);
  return answerOf(
    name === "names" ? ["name", "type"] : counts.keys,
    counts.edges(),
    question.groupBy,
    counts.hasNextPage,
  );
}

export async function eventCountAnswer(
  corpus: Corpus,
  question: Checked<"eventCounts">,
  options: AskOptions,
): Promise<Answer<CountRow>> {
  const counts = await corpus.read((reader) => eventCountsOf(reader, question, options), options);
  return answerOf(counts.keys, counts.edges(), question.groupBy, counts.hasNextPage);
}

/** The three lists one after another. The figures that are not given by group come only without `groupBy`. */
export async function profileAnswer(
  corpus: Corpus,
  question: Checked<"profile">,
  options: AskOptions,
): Promise<Answer<CountRow>> {
  const { groupBy } = question;
  const profile = await corpus.profile(groupBy ? { ...question, others: 0, examples: 0 } : question, options);
  const edges = RELATION_NAMES.flatMap((relation) =>
    profile[relation].edges.map(({ node: { happenedCount, negatedCount, others, examples, ...count } }) => {
      const sentences = examples.map(({ sentence }) => sentence);
      return {
        node: {
          relation,
          ...count,
          ...(!groupBy && { happenedCount, negatedCount, others, examples: sentences }),
        },
      };
    }),
  );
  const hasMore = RELATION_NAMES.some((relation) => profile[relation].hasNextPage);
  const answer = answerOf(["relation", "lemma"], edges, groupBy, hasMore);
  if (groupBy) return answer;
  const details: Columns<CountRow> = [
    ...["happenedCount", "negatedCount"].map(columnOf),
    [
      "others",
      (row) =>
        (row.others as ProfileEntry["others"]).map(({ name, count }) => `${name} ${count}`).join(" | "),
    ],
  ];
  const examples: Columns<CountRow> = [
    ["examples", (row) => (row.examples as { text: string }[]).map(({ text }) => text).join(" | ")],
  ];
  return {
    ...answer,
    columns: async () => [...(await answer.columns()), ...details, ...examples],
    brief: async () => [...["relation", "lemma", "count", "documentCount"].map(columnOf), ...details],
  };
}

/** An answer with a row for each count, or with `groupBy` for each group of each count. */
function answerOf(
  keys: readonly string[],
  edges: Iterable<{ node: Count }>,
  groupBy: readonly Grouping[] | undefined,
  hasMore: boolean,
): Answer<CountRow> {
  function* rows(): Generator<CountRow> {
    for (const { node } of edges) {
      const { groups, ...count } = node;
      if (!groupBy) yield count;
      for (const group of groups) yield { ...count, ...group };
    }
  }
  const columns = columnsOf(keys, groupBy?.map(({ field }) => field) ?? []);
  return {
    ...slicesOf(rows(), hasMore),
    columns: async () => columns,
    brief: async () => columns.filter(([name]) => !TOO_WIDE.has(name)),
    json: ({ group, ...row }) => ({ ...row, ...(group && { group: metadataObject(group) }) }),
  };
}

function columnOf(key: string): Columns<CountRow>[number] {
  return [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), (row) => row[key] as Cell];
}

function columnsOf(keys: readonly string[], fields: readonly string[]): Columns<CountRow> {
  const ofGroups = (key: string): string[] => (fields.length > 0 ? [key] : []);
  const figures: Columns<CountRow> = [
    ...[
      "count",
      "documentCount",
      ...ofGroups("sentenceCount"),
      "perThousandSentences",
      ...ofGroups("wordCount"),
      "perMillionWords",
    ].map(columnOf),
    ["interval_low", (row) => row.interval?.low],
    ["interval_high", (row) => row.interval?.high],
    columnOf("largestDocumentShare"),
  ];
  const own = [...keys.map(columnOf), ...figures].map(([name]) => name);
  return [
    ...keys.map(columnOf),
    ...fields.map((field, index): Columns<CountRow>[number] => [
      own.includes(field) ? `metadata.${field}` : field,
      (row) => row.group![index]!.value,
    ]),
    ...figures,
  ];
}
