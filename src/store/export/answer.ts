import { pretty, printable } from "../../output/pretty.js";
import type { Cell } from "../../output/write-csv.js";
import type { AskOptions, Corpus } from "../corpus.js";
import { checkArguments, type Question, type QuestionInput } from "../query/arguments.js";
import type { Count, GroupCount } from "../query/counts.js";
import type { CorpusDocument, MetadataEntry } from "../query/documents.js";
import { fieldsOf } from "../query/fields.js";
import type { CorpusInstance } from "../query/instance-details.js";
import type { Page } from "../query/page.js";
import { type Columns, instanceColumns, metadataColumns } from "./columns.js";

/** Long lists are fetched this many at a time, so that an export's memory does not grow. */
const PAGE_SIZE = 5000;

/** An answer in the forms that it can be written in. */
export interface Answer<Item = unknown> {
  pages: AsyncIterable<Item[]> | Iterable<Item[]>;
  columns(): Promise<Columns<Item>>;
  json(item: Item): object;
  /** For a person, where a table will not do. */
  pretty?(item: Item): string;
  /** Whether `first` left anything out. It is known once the pages have been read. */
  hasMore(): boolean;
}

export async function answerTo(
  corpus: Corpus,
  question: Question,
  given: unknown,
  options: AskOptions,
): Promise<Answer> {
  if (question === "documents")
    return (await documentAnswer(corpus, checkArguments(question, given), options)) as Answer;
  if (question === "instances" || question === "sample") {
    const checked = checkArguments(question, given);
    const lists = await listFieldsOf(corpus);
    const answer: Answer<CorpusInstance> = {
      ...("seed" in checked
        ? { pages: [await corpus.sample(checked, options)], hasMore: () => false }
        : pagesOf(checked, (page) =>
            corpus.instances({ ...checked, ...page }, { ...options, countsAll: false }),
          )),
      pretty: (instance) =>
        `# ${printable(instance.document.documentId)}\n${pretty([{ ...instance.sentence, tokens: [], frames: [instance] }], false)}`,
      columns: () => instanceColumns(corpus, checked.where, options.offsets),
      json: ({ document, sentence: { documentId, ...sentence }, index, ...instance }) => ({
        documentId,
        metadata: objectOf(document.metadata, lists),
        sentence,
        instance: index,
        ...instance,
      }),
    };
    return answer as Answer;
  }
  const checked = checkArguments(question, given);
  const result = await corpus[question](checked as QuestionInput<"rolePairCounts">, options);
  const counts: Count[] = "edges" in result ? result.edges.map(({ node }) => node) : [result];
  const keys = [...KEYS[question], ...("byFrame" in checked && checked.byFrame ? ["frame"] : [])];
  const fields = checked.groupBy?.map(({ field }) => field) ?? [];
  return {
    ...countAnswer(counts, keys, fields),
    hasMore: () => "edges" in result && result.hasNextPage,
  } as Answer;
}

const KEYS = {
  instanceCount: [],
  frameCounts: ["frame"],
  fillerCounts: ["filler"],
  rolePairCounts: ["filler", "otherFiller"],
  framePairCounts: ["frame", "otherFrame"],
};

type CountRow = Record<string, unknown> & Partial<GroupCount>;

/** A row for each count, or for each of its groups. */
function countAnswer(
  counts: readonly Count[],
  keys: readonly string[],
  fields: readonly string[],
): Omit<Answer<CountRow>, "hasMore"> {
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
  const nameOf = (field: string): string => (own.includes(field) ? `metadata.${field}` : field);
  function* pages(): Generator<CountRow[]> {
    for (const { groups, ...count } of counts)
      yield fields.length > 0 ? groups.map((group) => ({ ...count, ...group })) : [count];
  }
  return {
    pages: pages(),
    columns: async () => [
      ...keys.map(columnOf),
      ...fields.map((field, index): Columns<CountRow>[number] => [
        nameOf(field),
        (row) => row.group![index]!.value,
      ]),
      ...figures.map(columnOf),
    ],
    json: ({ group, ...row }) => ({ ...row, ...(group && { group: objectOf(group) }) }),
  };
}

async function documentAnswer(
  corpus: Corpus,
  question: QuestionInput<"documents"> & PageArguments,
  options: AskOptions,
): Promise<Answer<CorpusDocument>> {
  const lists = await listFieldsOf(corpus);
  return {
    ...pagesOf(question, (page) => corpus.documents({ ...question, ...page }, options)),
    columns: async () => [
      ["document_id", (each) => each.documentId],
      ["sentence_count", (each) => each.sentenceCount],
      ...(await metadataColumns(corpus)),
    ],
    json: (document) => ({ ...document, metadata: objectOf(document.metadata, lists) }),
  };
}

type PageArguments = { first?: number | undefined; after?: string | undefined };

function pagesOf<Node>(
  { first = Number.POSITIVE_INFINITY, after }: PageArguments,
  fetch: (page: PageArguments) => Promise<Page<Node>>,
): Pick<Answer<Node>, "pages" | "hasMore"> {
  let hasMore = true;
  async function* pages(): AsyncGenerator<Node[]> {
    for (let [left, cursor] = [first, after]; left > 0 && hasMore; ) {
      const { edges, hasNextPage } = await fetch({ first: Math.min(left, PAGE_SIZE), after: cursor });
      yield edges.map(({ node }) => node);
      [left, cursor, hasMore] = [left - edges.length, edges.at(-1)?.cursor, hasNextPage];
    }
  }
  return { pages: pages(), hasMore: () => hasMore };
}

async function listFieldsOf(corpus: Corpus): Promise<string[]> {
  const fields = await corpus.read(({ snapshot }) => fieldsOf(snapshot));
  return fields.filter(({ isList }) => isList).map(({ name }) => name);
}

/** A field that is a list in some document is a list in all. */
function objectOf(entries: readonly MetadataEntry[], lists: readonly string[] = []): object {
  const values = new Map<string, MetadataEntry["value"][]>();
  for (const { field, value } of entries) values.set(field, [...(values.get(field) ?? []), value]);
  return Object.fromEntries(
    Array.from(values, ([field, all]) => [field, all.length > 1 || lists.includes(field) ? all : all[0]]),
  );
}
