import type { Corpus } from "../../store/corpus.js";
import type { CorpusEvent, ProfileEntry, QuestionInput, SearchHit } from "../../store/index.js";
import type { Count, RolePairCount as RolePair } from "../../store/query/counts.js";
import type { CorpusDocument } from "../../store/query/documents.js";
import type { Field } from "../../store/query/fields.js";
import type { CorpusInstance, CorpusPredicate } from "../../store/query/instance-details.js";
import type { CorpusSentence } from "../../store/query/sentences.js";

/** A result with the corpus that it came from, which its resolvers need for its id and for fields that are fetched later. */
export type WithCorpus<Item> = Item & { corpus: Corpus };

export type CorpusField = WithCorpus<Field>;
export type StoredDocument = WithCorpus<CorpusDocument>;
export type StoredSentence = WithCorpus<CorpusSentence>;
export type StoredInstance = WithCorpus<CorpusInstance>;
export type StoredPredicate = WithCorpus<CorpusPredicate>;
export type StoredEvent = WithCorpus<CorpusEvent>;
export type StoredHit = WithCorpus<SearchHit>;
export type StoredProfileEntry = WithCorpus<ProfileEntry>;
/** A profile's lists are each asked for when their fields are resolved. */
export type ProfileQuestion = WithCorpus<QuestionInput<"profile">>;
export type RolesetCount = WithCorpus<Count<"roleset">>;
export type FrameCount = WithCorpus<Count<"frame">>;
export type RolePairCount = WithCorpus<RolePair>;
export type FramePairCount = WithCorpus<Count<"frame" | "otherFrame">>;
