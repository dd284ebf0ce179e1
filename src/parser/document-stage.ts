import { reportOf } from "../errors.js";
import type { AnnotatedSentence } from "./annotate.js";
import { filterByConfidence } from "./confidence-filter.js";
import type { Sentence } from "./document.js";
import type { CheckedParseOptions } from "./options.js";
import type { DocumentEnding, FailedPart, Part } from "./parts.js";

/** The place for analysis that needs more than one sentence. It is called as a record opens. */
export type DocumentStage = () => DocumentReader;

/** Records that follow each other with the same value of this key are one text. CoNLL-U has a record for each sentence. */
export const SAME_TEXT_KEY = "newdoc id";

/** A document stage's state for one record. A sentence is written out at once, so it can look only backwards. */
export interface DocumentReader {
  /** Takes each sentence in the order of the text, with nothing filtered out yet, and gives it back completed. */
  read(annotated: AnnotatedSentence): Sentence;
  /** Called after the last sentence. What it gives ends the Document. */
  finish(): DocumentEnding;
  /** The reader for the next record, where that goes on with the same text. */
  next(): DocumentReader;
}

/**
 * Takes parts that are back in order through the document stage and then the confidence filter, so that
 * `minConfidence` never changes what the stage sees. If the stage throws, only that record fails.
 */
export async function* finishParts(
  parts: AsyncIterable<Part<AnnotatedSentence> | FailedPart>,
  stage: DocumentStage | undefined,
  options: CheckedParseOptions,
): AsyncGenerator<Part | FailedPart> {
  let reader: DocumentReader | undefined;
  let text: unknown;
  const finish = (part: Part<AnnotatedSentence>): Part | FailedPart => {
    try {
      if (part.opens) {
        const own = part.record.metadata[SAME_TEXT_KEY];
        reader = reader && own != null && own === text ? reader.next() : stage?.();
        text = own;
      }
      const sentences = part.sentences.map((annotated) =>
        filterByConfidence(
          reader?.read(annotated) ?? annotated.sentence,
          options.minConfidence,
          annotated.job.targets !== undefined,
        ),
      );
      return { ...part, sentences, ...(part.closes && { ending: reader?.finish() ?? { entities: [] } }) };
    } catch (error) {
      return { id: part.record.id, error: reportOf(error), record: part.record };
    }
  };
  for await (const part of parts) {
    const finished = "error" in part ? part : finish(part);
    // The rest of a failed record is dropped later, and the stage must not read on across the gap.
    if ("error" in finished) reader = undefined;
    yield finished;
  }
}
