import { pretty, printable } from "../../output/pretty.js";
import type { AskOptions, Corpus } from "../corpus.js";
import { type Checked, checkArguments, type Question } from "../query/arguments.js";
import type { CorpusDocument } from "../query/documents.js";
import type { Field } from "../query/fields.js";
import type { CorpusInstance } from "../query/instance-details.js";
import { samplePage } from "../query/instances.js";
import type { Page } from "../query/page.js";
import { instanceColumns, metadataColumns } from "./columns.js";
import { countAnswer, isCount } from "./count-answer.js";
import { metadataObject } from "./metadata-object.js";
import type { Answer } from "./write-answer.js";

/** The most metadata values that a page may have room for. A corpus with many fields gets shorter pages. */
const PAGE_VALUES = 20_000;

/** Checks a question's arguments, and prepares its whole answer for `writeAnswer`. */
export async function answerTo(
  corpus: Corpus,
  question: Question,
  given: unknown,
  options: AskOptions,
): Promise<Answer> {
  if (isCount(question)) return (await countAnswer(corpus, question, given, options)) as Answer;
  const fields = await corpus.fields();
  return (
    question === "documents"
      ? documentAnswer(corpus, checkArguments(question, given), fields, options)
      : instanceAnswer(corpus, checkArguments(question, given), fields, options)
  ) as Answer;
}

function instanceAnswer(
  corpus: Corpus,
  question: Checked<"instances"> | Checked<"sample">,
  fields: readonly Field[],
  options: AskOptions,
): Answer<CorpusInstance> {
  const lists = listNamesOf(fields);
  const paging = pagesOf(question, fields, (page) =>
    "seed" in question
      ? corpus.read((reader) => samplePage(reader, { ...question, ...page }, options), options)
      : corpus.instances({ ...question, ...page }, { ...options, countsAll: false }),
  );
  return {
    next: paging.next,
    hasMore: () => !("seed" in question) && paging.hasMore(),
    pretty: (instance) =>
      `# ${printable(instance.document.documentId)}\n${pretty([{ ...instance.sentence, tokens: [], predicates: [], frames: [instance] }], false)}`,
    columns: () => instanceColumns(corpus, question.where, fields, options),
    json: ({ document, sentence: { documentId, ...sentence }, index, ...instance }) => ({
      documentId,
      metadata: metadataObject(document.metadata, lists),
      sentence,
      instance: index,
      ...instance,
    }),
  };
}

function documentAnswer(
  corpus: Corpus,
  question: Checked<"documents">,
  fields: readonly Field[],
  options: AskOptions,
): Answer<CorpusDocument> {
  const lists = listNamesOf(fields);
  return {
    ...pagesOf(question, fields, (page) => corpus.documents({ ...question, ...page }, options)),
    columns: async () => [
      ["document_id", (each) => each.documentId],
      ["sentence_count", (each) => each.sentenceCount],
      ...metadataColumns(fields, (each: CorpusDocument) => each),
    ],
    json: (document) => ({ ...document, metadata: metadataObject(document.metadata, lists) }),
  };
}

/** Walks a list by its cursors. Only the last cursor is kept between pages, so a paused export holds no rows. */
function pagesOf<Node>(
  { first = Number.POSITIVE_INFINITY, after }: { first?: number | undefined; after?: string | undefined },
  fields: readonly Field[],
  fetch: (page: { first: number; after: string | undefined }) => Promise<Page<Node>>,
): Pick<Answer<Node>, "next" | "hasMore"> {
  const longest = Math.ceil(PAGE_VALUES / fields.length);
  let [left, cursor, hasMore] = [first, after, true];
  return {
    async next(size) {
      if (left === 0 || !hasMore) return [];
      const { edges, hasNextPage } = await fetch({ first: Math.min(left, size, longest), after: cursor });
      [left, cursor, hasMore] = [left - edges.length, edges.at(-1)?.cursor, hasNextPage];
      return edges.map(({ node }) => node);
    },
    hasMore: () => hasMore,
  };
}

function listNamesOf(fields: readonly Field[]): Set<string> {
  return new Set(fields.filter(({ isList }) => isList).map(({ name }) => name));
}
