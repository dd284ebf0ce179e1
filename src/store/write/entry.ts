import type { CheckedRecord } from "../../parser/input.js";
import type { MetadataRow } from "./metadata-rows.js";

/** Where a document's id comes from: its record, its file's path, or a hash of its text and metadata. */
export type IdOrigin = "given" | "path" | "content";

/** A record that is ready to be parsed and stored. It is plain JSON, so that it can wait in a file or a queue. */
export interface Entry {
  id: string;
  idOrigin: IdOrigin;
  /** Its file, from the store's folder. */
  source: string;
  /** Its file and line, for a message. */
  place: string;
  /** Of all that the parser is given. Equal hashes give equal parses. */
  contentHash: string;
  input: Omit<CheckedRecord, "metadata">;
  /** As JSON. */
  metadata: string;
  fields: MetadataRow[];
}

/** Takes the rows that an entry gives without being parsed. */
export function entryRows(entry: Entry, model: string, sentenceCount: number) {
  const { id: document_id, source, metadata } = entry;
  const origin = { id_origin: entry.idOrigin, source, content_hash: entry.contentHash, model };
  return {
    documents: [{ document_id, ...origin, sentence_count: sentenceCount, metadata, text: entry.input.text }],
    metadata: entry.fields.map((row) => ({ document_id, ...row })),
  };
}
