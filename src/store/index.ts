// The entry point `framespan/store`. It is apart from the main one so that only its users load DuckDB.
export { type AskOptions, Corpus } from "./corpus.js";
export { deleteCorpus } from "./delete-corpus.js";
export { deleteDocuments } from "./delete-documents.js";
export { verifyCorpus } from "./health/verify.js";
export { indexFiles } from "./indexing/index-files.js";
export type { IndexOptions, IndexProgress, IndexSummary, UpkeepOptions } from "./indexing/options.js";
export { compactCorpus } from "./maintain.js";
export type { FieldValue, QuestionInput } from "./query/arguments.js";
export type { Count, CountPage, GroupCount, RolePairCount } from "./query/counts.js";
export type { CorpusDocument, MetadataEntry } from "./query/documents.js";
export type { Field, FieldSummary } from "./query/fields.js";
export type { CorpusInstance } from "./query/instance-details.js";
export type { Page } from "./query/page.js";
export type { CorpusSentence } from "./query/sentences.js";
export { type RepairSummary, repairCorpus } from "./repair/repair.js";
export { type ReparseSummary, reparseCorpus } from "./reparse/reparse.js";
export { type DamagedCorpus, Store } from "./store.js";
