import { errorOf, FramespanError } from "../errors.js";
import type { Document, FailedRecord, Sentence } from "./document.js";

/** The keys of a Document that are known before any sentence is parsed. */
export type DocumentOpening = Pick<Document, "id" | "text" | "metadata" | "model">;

/** The keys of a Document that come after its sentences, because they are known only when all have been read. */
export type DocumentEnding = Omit<Document, keyof DocumentOpening | "sentences">;

/**
 * Some sentences of a record, so that a long one need never be in memory whole. A record is a run of parts
 * from one that `opens` to one that `closes`, or to a `FailedRecord`.
 */
export interface Part<Content = Sentence> {
  record: DocumentOpening;
  sentences: Content[];
  opens: boolean;
  closes: boolean;
  /** On the part that closes its record, once it has been through the document stage. */
  ending?: DocumentEnding;
}

/**
 * Drops the parts of a record that come after its failure, so that a `FailedRecord` is the last of its
 * record.
 */
export async function* untilFailure(
  parts: AsyncIterable<Part | FailedPart>,
): AsyncGenerator<Part | FailedRecord> {
  let failed: DocumentOpening | undefined;
  for await (const part of parts) {
    if (failed && part.record === failed) continue;
    if ("error" in part) failed = part.record;
    yield "error" in part ? { id: part.id, error: part.error } : part;
  }
}

/** A failure inside the pipeline. It has `record` if later parts of that record may already be under way. */
export interface FailedPart extends FailedRecord {
  record?: DocumentOpening;
}

/** Assembles each record's parts into its Document. */
export async function* joinParts(
  parts: AsyncIterable<Part | FailedRecord>,
): AsyncGenerator<Document | FailedRecord> {
  let sentences: Sentence[] = [];
  for await (const part of parts) {
    if ("error" in part) {
      yield part;
      continue;
    }
    if (part.opens) sentences = [];
    sentences.push(...part.sentences);
    if (part.closes) yield { ...part.record, sentences, ...part.ending! };
  }
}

/** The Document of a stream that has one record. If the record failed, it throws that error. */
export async function onlyDocument(results: AsyncIterable<Document | FailedRecord>): Promise<Document> {
  let result: Document | FailedRecord | undefined;
  for await (result of results) if ("error" in result) throw errorOf(result.error);
  return result as Document;
}

/** Refuses a text in the place of a stream, where each of its characters would be parsed as a record. */
export function checkIsStream(inputs: unknown): void {
  if (typeof inputs !== "string") return;
  throw new FramespanError(
    "INVALID_INPUT",
    "parseMany takes a list or a stream of texts. For one text, call parse.",
  );
}
