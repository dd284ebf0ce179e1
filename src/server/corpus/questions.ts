import { FramespanError } from "../../errors.js";
import { forClient } from "../client-errors.js";
import { checkFirst } from "../connection.js";
import type { Resolvers } from "../schema.generated.js";
import { askOptions, connectionFrom, typed, wantsField } from "./ask.js";

export const questionResolvers: Resolvers = {
  Query: {
    corpora: async (_, __, { store }) => (await store?.corpora()) ?? [],
    damagedCorpora: async (_, __, { store, folders }) =>
      ((await store?.damagedCorpora()) ?? []).map(({ name, message }) => ({
        name,
        message: forClient({ code: "STORE_DAMAGED", message }, folders).message,
      })),
    corpus(_, { name, version }, { store }) {
      if (store) return store.corpus(name, version ?? undefined);
      throw new FramespanError("STORE_MISSING", "This server has no store. Start it with --store.");
    },
  },
  Corpus: {
    id: ({ name }) => `Corpus:${name}`,
    hasPredicates: (corpus) => corpus.hasPredicates(),
    fields: async (corpus) => (await corpus.fields()).map((field) => ({ ...field, corpus })),
    async document(corpus, { documentId }, context, info) {
      const found = await corpus.documentsById([documentId], askOptions(context, info));
      return found.has(documentId) ? { ...found.get(documentId)!, corpus } : null;
    },
    documents: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, async () => {
        const options = askOptions(context, info);
        const totalCount = options.countsAll ? await corpus.countDocuments(given, options) : 0;
        return { ...(await corpus.documents(given, options)), totalCount };
      }),
    instances: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, async () => ({
        ...(await corpus.instances(typed(given), askOptions(context, info))),
        notes: wantsField("notes", info) ? await corpus.notesOn(typed(given).where, askOptions(context)) : [],
      })),
    predicates: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.predicates(typed(given), askOptions(context, info)),
      ),
    predicateCount: (corpus, given, context, info) =>
      corpus.predicateCount(typed(given), askOptions(context, info)),
    rolesetCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.rolesetCounts(typed(given), askOptions(context, info)),
      ),
    async sample(corpus, given, context, info) {
      checkFirst(given.first, context.limits.pageSize);
      return (await corpus.sample(typed(given), askOptions(context, info))).map((instance) => ({
        ...instance,
        corpus,
      }));
    },
    instanceCount: async (corpus, given, context, info) => ({
      ...(await corpus.instanceCount(typed(given), askOptions(context, info))),
      notes: wantsField("notes", info) ? await corpus.notesOn(typed(given).where, askOptions(context)) : [],
    }),
    frameCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.frameCounts(typed(given), askOptions(context, info)),
      ),
    fillerCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.fillerCounts(typed(given), askOptions(context, info)),
      ),
    rolePairCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.rolePairCounts(typed(given), askOptions(context, info)),
      ),
    framePairCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.framePairCounts(typed(given), askOptions(context, info)),
      ),
  },
};
