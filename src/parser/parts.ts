import { reportOf } from "../errors.js";
import type { Document, FailedRecord, Sentence } from "./document.js";
import { type CheckedRecord, checkRecord, type Input, idOf, UnreadRecord } from "./input.js";
import type { PlannedSentence } from "./plan.js";

/**
 * The most sentences in a part. It is small, so that a long text shares the workers fairly and gives its
 * first results at once.
 */
const SENTENCES_PER_PART = 8;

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

/** Cuts a stream of inputs into parts for the workers. A record that is not valid gives only its error. */
export async function* planParts(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  model: string,
  plan: (record: CheckedRecord) => Iterable<PlannedSentence>,
): AsyncGenerator<Part<PlannedSentence> | FailedRecord> {
  let number = 0;
  for await (const input of inputs) {
    const id = idOf(input, ++number);
    try {
      if (input instanceof UnreadRecord) throw input.error;
      const checked = checkRecord(input);
      const record = { id, text: checked.text, metadata: checked.metadata, model };
      let part: Part<PlannedSentence> = { record, sentences: [], opens: true, closes: false };
      for (const sentence of plan(checked)) {
        if (part.sentences.length === SENTENCES_PER_PART) {
          yield part;
          part = { ...part, sentences: [], opens: false };
        }
        part.sentences.push(sentence);
      }
      yield { ...part, closes: true };
    } catch (error) {
      yield { id, error: reportOf(error) };
    }
  }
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
