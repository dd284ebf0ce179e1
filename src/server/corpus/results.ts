import type { Frame } from "../../lexicon/inventory.js";
import type { Corpus, FieldSummary } from "../../store/index.js";
import type { Setting } from "../../store/query/sentences.js";
import { checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import { unitOf } from "../resolvers/instances.js";
import { predicateFields, rolesetOf } from "../resolvers/predicates.js";
import type { FieldType, Resolvers } from "../schema.generated.js";
import { askOptions, connectionFrom } from "./ask.js";
import {
  loadDocument,
  loadEntities,
  loadInstances,
  loadNear,
  loadPredicates,
  loadText,
  loadTokens,
} from "./loaders.js";
import type { CorpusField, WithCorpus } from "./models.js";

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

const MAX_NEIGHBOURS = 20;

const settingFields = {
  sentence: ({ corpus, sentence }: WithCorpus<Setting>) => ({ ...sentence, corpus }),
  document: ({ corpus, document }: WithCorpus<Setting>) => ({ ...document, corpus }),
};

export const corpusResultResolvers: Resolvers = {
  MetadataField: {
    type: ({ type }) => type.toUpperCase() as FieldType,
    documentCount: fromSummary("documentCount"),
    valueCount: fromSummary("valueCount"),
    min: fromSummary("min"),
    max: fromSummary("max"),
    periods({ corpus, name }, { where }, { meter, signal }) {
      meter.charge(VALUES_COST);
      return corpus.fieldPeriods(name, where, { signal });
    },
    values({ corpus, name }, { first }, { meter, signal, limits }) {
      meter.charge(VALUES_COST);
      return corpus.fieldValues(name, checkFirst(first, limits.pageSize), { signal });
    },
  },
  CorpusDocument: {
    id: ({ corpus, documentId }) => `CorpusDocument:${corpus.name}:${documentId}`,
    text: loadText,
    entities: loadEntities,
    sentences: ({ corpus, documentId }, page, context, info) =>
      connectionFrom(corpus, page, context, () =>
        corpus.sentences({ documentId, ...page }, askOptions(context, info)),
      ),
  },
  CorpusSentence: {
    id: ({ corpus, documentId, index }) => `CorpusSentence:${corpus.name}:${documentId}:${index}`,
    tokens: loadTokens,
    frames: loadInstances,
    predicates: loadPredicates,
    document: loadDocument,
    previous: (sentence, { count }, context) =>
      loadNear({ ...sentence, from: -checkFirst(count, MAX_NEIGHBOURS, "count"), to: -1 }, {}, context),
    next: (sentence, { count }, context) =>
      loadNear({ ...sentence, from: 1, to: checkFirst(count, MAX_NEIGHBOURS, "count") }, {}, context),
  },
  CorpusInstance: {
    id: ({ corpus, document, index }) => `CorpusInstance:${corpus.name}:${document.documentId}:${index}`,
    frame: frameOf,
    lexicalUnit: unitOf,
    arguments: ({ corpus, frame, arguments: filled }) =>
      filled.map((each) => ({ ...each, frame, lexicon: corpus.lexicon })),
    ...settingFields,
  },
  CorpusPredicate: {
    id: ({ corpus, document, index }) => `CorpusPredicate:${corpus.name}:${document.documentId}:${index}`,
    ...predicateFields,
    ...settingFields,
  },
  CorpusEvent: {
    frame: ({ corpus, frame }, _, context) => (frame ? frameIn(corpus, frame, context) : null),
    roleset: ({ roleset }, _, context) => (roleset ? rolesetOf({ roleset }, _, context) : null),
    ...settingFields,
  },
  SearchHit: settingFields,
  WordSense: { roleset: ({ name }, _, { lexicon }) => lexicon.roleset(name) ?? null },
  ProfileEntry: { examples: ({ corpus, examples }) => examples.map((example) => ({ ...example, corpus })) },
  RolesetCount: { roleset: rolesetOf },
  FrameCount: { frame: frameOf },
  RolePairCount: {
    frame: ({ corpus, frame }, _, context) => (frame ? frameIn(corpus, frame, context) : null),
  },
  FramePairCount: {
    frame: frameOf,
    otherFrame: ({ corpus, otherFrame }, _, context) => frameIn(corpus, otherFrame, context),
  },
};
