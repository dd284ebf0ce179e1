import { pretty, printable } from "../../output/pretty.js";
import type { Sentence } from "../../parser/document.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked } from "../query/arguments.js";
import type { ParsedSentence } from "../query/context.js";
import type { CorpusDocument } from "../query/documents.js";
import type { CorpusInstance, CorpusPredicate } from "../query/instance-details.js";
import { samplePage } from "../query/instances.js";
import type { Setting } from "../query/sentences.js";
import { type Columns, instanceColumns, metadataColumns, predicateColumns } from "./columns.js";
import { listNamesOf, metadataObject, settingJson } from "./metadata-object.js";
import { pagesOf } from "./paging.js";
import type { Answer } from "./write-answer.js";

export async function instanceAnswer(
  corpus: Corpus,
  question: Checked<"instances"> | Checked<"sample">,
  options: AskOptions,
): Promise<Answer<CorpusInstance>> {
  const fields = await corpus.fields();
  const json = settingJson(fields);
  const paging = pagesOf(question, fields, (page) =>
    "seed" in question
      ? corpus.read((reader) => samplePage(reader, { ...question, ...page }, options), options)
      : corpus.instances({ ...question, ...page }, { ...options, countsAll: false }),
  );
  return {
    next: paging.next,
    hasMore: () => !("seed" in question) && paging.hasMore(),
    pretty: (instance) => prettyIn(instance, { frames: [instance], predicates: [] }),
    columns: () => instanceColumns(corpus, question.where, fields, options),
    json: ({ index, ...instance }) => json(Object.assign({ instance: index }, instance)),
  };
}

export async function predicateAnswer(
  corpus: Corpus,
  question: Checked<"predicates">,
  options: AskOptions,
): Promise<Answer<CorpusPredicate>> {
  const fields = await corpus.fields();
  const json = settingJson(fields);
  return {
    ...pagesOf(question, fields, (page) =>
      corpus.predicates({ ...question, ...page }, { ...options, countsAll: false }),
    ),
    pretty: (predicate) => prettyIn(predicate, { frames: [], predicates: [predicate] }),
    columns: async () => predicateColumns(fields, options),
    json: ({ index, ...predicate }) => json(Object.assign({ predicate: index }, predicate)),
  };
}

function prettyIn({ document, sentence }: Setting, parse: Pick<Sentence, "frames" | "predicates">): string {
  const page = sentence.page === undefined ? "" : `, page ${sentence.page}`;
  return `# ${printable(document.documentId)}${page}\n${pretty([{ ...sentence, english: true, tokens: [], ...parse }], false)}`;
}

export async function documentAnswer(
  corpus: Corpus,
  question: Checked<"documents">,
  options: AskOptions,
): Promise<Answer<CorpusDocument>> {
  const fields = await corpus.fields();
  const lists = listNamesOf(fields);
  const text: Columns<CorpusDocument> = question.withText ? [["text", (each) => each.text]] : [];
  return {
    ...pagesOf(question, fields, (page) => corpus.documents({ ...question, ...page }, options)),
    columns: async () => [
      ["document_id", (each) => each.documentId],
      ["sentence_count", (each) => each.sentenceCount],
      ...metadataColumns(fields, (each: CorpusDocument) => each),
      ...text,
    ],
    json: (document) => ({ ...document, metadata: metadataObject(document.metadata, lists) }),
  };
}

export async function sentenceAnswer(
  corpus: Corpus,
  question: Checked<"sentences">,
  options: AskOptions,
): Promise<Answer<ParsedSentence>> {
  return {
    ...pagesOf(question, [], (page) =>
      corpus.sentences({ ...question, ...page }, { ...options, countsAll: false }),
    ),
    pretty: (sentence) => pretty([sentence], false),
    columns: async () => [
      ["document_id", (each) => each.documentId],
      ["sentence", (each) => each.index],
      ["sentence_start", (each) => each.start],
      ["sentence_text", (each) => each.text],
      ["frames", (each) => each.frames.map(({ frame }) => frame).join(" | ")],
      ["rolesets", (each) => each.predicates.map(({ roleset }) => roleset).join(" | ")],
      ["page", (each) => each.page],
    ],
    json: (sentence) => sentence,
  };
}
