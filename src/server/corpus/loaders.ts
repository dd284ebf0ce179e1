import DataLoader from "dataloader";
import type { AskOptions, Corpus } from "../../store/corpus.js";
import type { Context } from "../context.js";
import { perRequest } from "../per-request.js";
import { askOptions } from "./ask.js";
import type { StoredDocument, StoredSentence, WithCorpus } from "./models.js";

/** Makes a resolver whose calls in one turn of the event loop become one question to each corpus. */
function loading<Item extends WithCorpus<object>, Value>(
  fetch: (corpus: Corpus, items: readonly Item[], options: AskOptions) => Promise<Value[]>,
) {
  const loadersOf = perRequest(() => new Map<Corpus, DataLoader<Item, Value>>());
  return (item: Item, _: unknown, context: Context): Promise<Value> => {
    const { corpus } = item;
    const loaders = loadersOf(context);
    if (!loaders.has(corpus)) {
      // Each batch is charged as a question, so it stays open for the whole turn and not only for its microtasks.
      const options = { cache: false, batchScheduleFn: setImmediate };
      loaders.set(
        corpus,
        new DataLoader(async (items) => fetch(corpus, items, askOptions(context)), options),
      );
    }
    return loaders.get(corpus)!.load(item);
  };
}

export const loadText = loading(async (corpus, documents: readonly StoredDocument[], options) => {
  const ids = documents.map(({ documentId }) => documentId);
  const texts = await corpus.textsById(ids, options);
  return ids.map((id) => texts.get(id) ?? "");
});

export const loadTokens = loading((corpus, sentences: readonly StoredSentence[], options) =>
  corpus.tokensOf(sentences, options),
);

export const loadDocument = loading(async (corpus, sentences: readonly StoredSentence[], options) => {
  const ids = sentences.map(({ documentId }) => documentId);
  const documents = await corpus.documentsById(ids, options);
  return ids.map((id) => ({ ...documents.get(id)!, corpus }));
});

export const loadEntities = loading(async (corpus, documents: readonly StoredDocument[], options) => {
  const ids = documents.map(({ documentId }) => documentId);
  const entities = await corpus.entitiesById(ids, options);
  return ids.map((id) => entities.get(id)!);
});

function withCorpus<Item>(corpus: Corpus, lists: Item[][]): WithCorpus<Item>[][] {
  return lists.map((items) => items.map((item) => ({ ...item, corpus })));
}

export const loadInstances = loading(async (corpus, sentences: readonly StoredSentence[], options) =>
  withCorpus(corpus, await corpus.parsedIn("instance", sentences, options)),
);

export const loadPredicates = loading(async (corpus, sentences: readonly StoredSentence[], options) =>
  withCorpus(corpus, await corpus.parsedIn("predicate", sentences, options)),
);

export const loadNear = loading(
  async (corpus, ranges: readonly (StoredSentence & { from: number; to: number })[], options) =>
    withCorpus(corpus, await corpus.sentencesNear(ranges, options)),
);
