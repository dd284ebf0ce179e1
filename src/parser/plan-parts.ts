import { reportOf } from "../errors.js";
import type { FailedRecord } from "./document.js";
import { type CheckedRecord, checkRecord, type Input, idOf, UnreadRecord } from "./input.js";
import type { Part } from "./parts.js";
import type { PlannedSentence } from "./plan.js";

/**
 * The most sentences in a part. It is small, so that a long text shares the workers fairly and gives its
 * first results at once.
 */
const SENTENCES_PER_PART = 8;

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
