import type { Corpus } from "../../store/corpus.js";
import type { Count, RolePairCount as RolePair } from "../../store/query/counts.js";
import type { CorpusDocument } from "../../store/query/documents.js";
import type { Field } from "../../store/query/fields.js";
import type { CorpusInstance, CorpusSentence } from "../../store/query/instance-details.js";

/** What a corpus gives carries the corpus along, for its id and for what is fetched later. */
export type Of<Item> = Item & { corpus: Corpus };

export type CorpusField = Of<Field>;
export type StoredDocument = Of<CorpusDocument>;
export type StoredSentence = Of<CorpusSentence>;
export type StoredInstance = Of<CorpusInstance>;
export type FrameCount = Of<Count<"frame">>;
export type RolePairCount = Of<RolePair>;
export type FramePairCount = Of<Count<"frame" | "otherFrame">>;
