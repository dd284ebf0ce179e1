import { reportOf } from "../errors.js";
import type { Document, FailedRecord, Sentence } from "./document.js";
import { type CheckedRecord, checkRecord, type Input, idOf, UnreadRecord } from "./input.js";
import type { PlannedSentence } from "./plan.js";

/** Few enough that a long text shares the workers fairly, and that its first results come at once. */
const SENTENCES_PER_PART = 8;

/**
 * Some sentences of a record, so that a long one need never be in memory whole. A record is a run of parts
 * from one that `opens` to one that `closes`, or to a `FailedRecord`.
 */
export interface Part<Content = Sentence> {
  record: Omit<Document, "sentences">;
  sentences: Content[];
  opens: boolean;
  closes: boolean;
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

/** Passes over what is left of a record after its failure. */
export async function* untilFailure(
  parts: AsyncIterable<Part | FailedPart>,
): AsyncGenerator<Part | FailedRecord> {
  let failed: Part["record"] | undefined;
  for await (const part of parts) {
    if (failed && part.record === failed) continue;
    if ("error" in part) failed = part.record;
    yield "error" in part ? { id: part.id, error: part.error } : part;
  }
}

/** A failure, with the record that it ends if some parts of that may follow. */
export interface FailedPart extends FailedRecord {
  record?: Part["record"];
}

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
    if (part.closes) yield { ...part.record, sentences };
  }
}
