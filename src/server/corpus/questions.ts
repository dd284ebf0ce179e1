import { FramespanError } from "../../errors.js";
import { checkArguments, type QuestionInput } from "../../store/query/arguments.js";
import { documentCondition } from "../../store/query/document-filter.js";
import { documentsById, sizeOf } from "../../store/query/documents.js";
import { fieldsOf } from "../../store/query/fields.js";
import { checkFirst } from "../connection.js";
import type { Resolvers } from "../schema.generated.js";
import { asking, connectionFrom, wantsTotal } from "./ask.js";

/** The schema has `voice` as any string. The corpus checks all its arguments again. */
type Where = QuestionInput<"instances">["where"];

function checked<Given extends { where?: unknown }>(given: Given): Omit<Given, "where"> & { where: Where } {
  return { ...given, where: given.where as Where };
}

export const questionResolvers: Resolvers = {
  Query: {
    corpora: async (_, __, { store }) => (await store?.corpora()) ?? [],
    damagedCorpora: async (_, __, { store }) => (await store?.damagedCorpora()) ?? [],
    corpus(_, { name }, { store }) {
      if (store) return store.corpus(name);
      throw new FramespanError("STORE_MISSING", "This server has no store. Start it with --store.");
    },
  },
  Corpus: {
    id: ({ name }) => `Corpus:${name}`,
    fields: (corpus) =>
      corpus.read(async ({ snapshot }) => (await fieldsOf(snapshot)).map((field) => ({ ...field, corpus }))),
    async document(corpus, { documentId }, context) {
      const found = await corpus.read((reading) => documentsById(reading, [documentId]), asking(context));
      return found.has(documentId) ? { ...found.get(documentId)!, corpus } : null;
    },
    documents: (corpus, given, context) =>
      connectionFrom(corpus, given, async () => {
        const options = asking(context);
        const filter = checkArguments("documents", given);
        const size = await corpus.read(
          async (reading) => sizeOf(reading, await documentCondition(reading.snapshot, filter)),
          options,
        );
        return { ...(await corpus.documents(given, options)), totalCount: size.documents };
      }),
    instances: (corpus, given, context, info) =>
      connectionFrom(corpus, given, () =>
        corpus.instances(checked(given), { ...asking(context), countsAll: wantsTotal(info) }),
      ),
    async sample(corpus, given, context) {
      checkFirst(given.first);
      return (await corpus.sample(checked(given), asking(context))).map((instance) => ({
        ...instance,
        corpus,
      }));
    },
    instanceCount: (corpus, given, context, info) =>
      corpus.instanceCount(checked(given), asking(context, info)),
    frameCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, () => corpus.frameCounts(checked(given), asking(context, info))),
    fillerCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, () => corpus.fillerCounts(checked(given), asking(context, info))),
    rolePairCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, () => corpus.rolePairCounts(checked(given), asking(context, info))),
    framePairCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, () => corpus.framePairCounts(checked(given), asking(context, info))),
  },
};
