import { FramespanError } from "../../errors.js";
import type { QuestionInput } from "../../store/index.js";
import { forClient } from "../client-errors.js";
import { checkFirst } from "../connection.js";
import type { Resolvers } from "../schema.generated.js";
import { askOptions, connectionFrom, wantsTotal } from "./ask.js";

type Where = QuestionInput<"instances">["where"];

/** Narrows the type of `where`, whose `voice` is any string in the schema. That is safe, since the corpus validates its arguments. */
function typed<Given extends { where?: unknown }>(given: Given): Omit<Given, "where"> & { where: Where } {
  return { ...given, where: given.where as Where };
}

export const questionResolvers: Resolvers = {
  Query: {
    corpora: async (_, __, { store }) => (await store?.corpora()) ?? [],
    damagedCorpora: async (_, __, { store, folders }) =>
      ((await store?.damagedCorpora()) ?? []).map(({ name, message }) => ({
        name,
        message: forClient({ code: "STORE_DAMAGED", message }, folders).message,
      })),
    corpus(_, { name }, { store }) {
      if (store) return store.corpus(name);
      throw new FramespanError("STORE_MISSING", "This server has no store. Start it with --store.");
    },
  },
  Corpus: {
    id: ({ name }) => `Corpus:${name}`,
    fields: async (corpus) => (await corpus.fields()).map((field) => ({ ...field, corpus })),
    async document(corpus, { documentId }, context, info) {
      const found = await corpus.documentsById([documentId], askOptions(context, info));
      return found.has(documentId) ? { ...found.get(documentId)!, corpus } : null;
    },
    documents: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, async () => {
        const options = askOptions(context, info);
        const totalCount = wantsTotal(info) ? await corpus.countDocuments(given, options) : 0;
        return { ...(await corpus.documents(given, options)), totalCount };
      }),
    instances: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.instances(typed(given), { ...askOptions(context, info), countsAll: wantsTotal(info) }),
      ),
    async sample(corpus, given, context, info) {
      checkFirst(given.first, context.limits.pageSize);
      return (await corpus.sample(typed(given), askOptions(context, info))).map((instance) => ({
        ...instance,
        corpus,
      }));
    },
    instanceCount: (corpus, given, context, info) =>
      corpus.instanceCount(typed(given), askOptions(context, info)),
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
