import type { Frame } from "../../lexicon/inventory.js";
import type { Corpus } from "../../store/corpus.js";
import { type CorpusDocument, textsById } from "../../store/query/documents.js";
import { commonestValues, type FieldSummary, summaryOf } from "../../store/query/fields.js";
import { tokensOf } from "../../store/query/instance-details.js";
import { checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import { unitOf } from "../resolvers/instances.js";
import type { FieldType, Resolvers } from "../schema.generated.js";
import { batched } from "./batched.js";
import type { CorpusField } from "./models.js";

/** A corpus may have been parsed with another release of FrameNet than the server's. It then knows the frame itself. */
function frameIn(corpus: Corpus, name: string, { lexicon }: Context): Frame {
  return lexicon.frame(name) ?? corpus.lexicon.expectFrame(name);
}

function frameOf({ corpus, frame }: { corpus: Corpus; frame: string }, _: unknown, context: Context): Frame {
  return frameIn(corpus, frame, context);
}

function fromSummary<Key extends keyof FieldSummary>(key: Key) {
  return (field: CorpusField) =>
    field.corpus.read(async ({ snapshot }) => (await summaryOf(snapshot, field))[key]);
}

/** A table may have hundreds of columns, and the values of one are quick to count. */
const VALUES_COST = 300;

export const corpusResultResolvers: Resolvers = {
  MetadataField: {
    type: ({ type }) => type.toUpperCase() as FieldType,
    documentCount: fromSummary("documentCount"),
    valueCount: fromSummary("valueCount"),
    min: fromSummary("min"),
    max: fromSummary("max"),
    values(field, { first }, { meter, signal }) {
      meter.charge(VALUES_COST);
      return field.corpus.read((reading) => commonestValues(reading, field, checkFirst(first)), { signal });
    },
  },
  CorpusDocument: {
    id: ({ corpus, documentId }) => `CorpusDocument:${corpus.name}:${documentId}`,
    text: batched(async (reading, documents: CorpusDocument[]) => {
      const texts = await textsById(
        reading,
        documents.map(({ documentId }) => documentId),
      );
      return documents.map(({ documentId }) => texts.get(documentId) ?? "");
    }),
  },
  CorpusSentence: {
    id: ({ corpus, documentId, index }) => `CorpusSentence:${corpus.name}:${documentId}:${index}`,
    tokens: batched(tokensOf),
  },
  CorpusInstance: {
    id: ({ corpus, document, index }) => `CorpusInstance:${corpus.name}:${document.documentId}:${index}`,
    frame: frameOf,
    lexicalUnit: unitOf,
    arguments: ({ corpus, frame, arguments: filled }) =>
      filled.map((each) => ({ ...each, frame, lexicon: corpus.lexicon })),
    sentence: ({ corpus, sentence }) => ({ ...sentence, corpus }),
    document: ({ corpus, document }) => ({ ...document, corpus }),
  },
  FrameCount: { frame: frameOf },
  RolePairCount: {
    frame: ({ corpus, frame }, _, context) => (frame ? frameIn(corpus, frame, context) : null),
  },
  FramePairCount: {
    frame: frameOf,
    otherFrame: ({ corpus, otherFrame }, _, context) => frameIn(corpus, otherFrame, context),
  },
};
