import type { Frame } from "../../lexicon/inventory.js";
import type { Corpus, FieldSummary } from "../../store/index.js";
import { checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import { unitOf } from "../resolvers/instances.js";
import type { FieldType, Resolvers } from "../schema.generated.js";
import { loadText, loadTokens } from "./loaders.js";
import type { CorpusField } from "./models.js";

/** Finds a frame in the server's lexicon, or else in the corpus's, which may be of another release of FrameNet. */
function frameIn(corpus: Corpus, name: string, { lexicon }: Context): Frame {
  return lexicon.frame(name) ?? corpus.lexicon.expectFrame(name);
}

function frameOf({ corpus, frame }: { corpus: Corpus; frame: string }, _: unknown, context: Context): Frame {
  return frameIn(corpus, frame, context);
}

function fromSummary<Key extends keyof FieldSummary>(key: Key) {
  return async ({ corpus, name }: CorpusField) => (await corpus.fieldSummary(name))[key];
}

/** What listing a field's values costs. It is less than a question, since it is quick and a corpus may have hundreds of fields. */
const VALUES_COST = 300;

export const corpusResultResolvers: Resolvers = {
  MetadataField: {
    type: ({ type }) => type.toUpperCase() as FieldType,
    documentCount: fromSummary("documentCount"),
    valueCount: fromSummary("valueCount"),
    min: fromSummary("min"),
    max: fromSummary("max"),
    values({ corpus, name }, { first }, { meter, signal, limits }) {
      meter.charge(VALUES_COST);
      return corpus.fieldValues(name, checkFirst(first, limits.pageSize), { signal });
    },
  },
  CorpusDocument: {
    id: ({ corpus, documentId }) => `CorpusDocument:${corpus.name}:${documentId}`,
    text: loadText,
  },
  CorpusSentence: {
    id: ({ corpus, documentId, index }) => `CorpusSentence:${corpus.name}:${documentId}:${index}`,
    tokens: loadTokens,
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
