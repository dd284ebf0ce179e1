import type { Corpus } from "../../store/corpus.js";
import type { Count, RolePairCount as RolePair } from "../../store/query/counts.js";
import type { CorpusDocument } from "../../store/query/documents.js";
import type { Field } from "../../store/query/fields.js";
import type { CorpusInstance } from "../../store/query/instance-details.js";
import type { CorpusSentence } from "../../store/query/sentences.js";

/** A result with the corpus that it came from, which its resolvers need for its id and for fields that are fetched later. */
export type WithCorpus<Item> = Item & { corpus: Corpus };

export type CorpusField = WithCorpus<Field>;
export type StoredDocument = WithCorpus<CorpusDocument>;
export type StoredSentence = WithCorpus<CorpusSentence>;
export type StoredInstance = WithCorpus<CorpusInstance>;
export type FrameCount = WithCorpus<Count<"frame">>;
export type RolePairCount = WithCorpus<RolePair>;
export type FramePairCount = WithCorpus<Count<"frame" | "otherFrame">>;
