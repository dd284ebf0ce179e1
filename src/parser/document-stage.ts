import { reportOf } from "../errors.js";
import type { AnnotatedSentence } from "./annotate.js";
import { filterByConfidence } from "./confidence-filter.js";
import type { Sentence } from "./document.js";
import type { CheckedParseOptions } from "./options.js";
import type { DocumentEnding, DocumentOpening, FailedPart, Part } from "./parts.js";

/** The place for analysis that needs more than one sentence. It is called once for each record, as that opens. */
export type DocumentStage = (record: DocumentOpening, options: CheckedParseOptions) => DocumentReader;

/** A document stage's state for one record. A sentence is written out at once, so it can look only backwards. */
export interface DocumentReader {
  /** Takes each sentence in the order of the text, with nothing filtered out yet, and gives it back completed. */
  read(annotated: AnnotatedSentence): Sentence;
  /** Called after the last sentence. What it gives ends the Document. */
  finish(): DocumentEnding;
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
  const finish = (part: Part<AnnotatedSentence>): Part | FailedPart => {
    try {
      if (part.opens) reader = stage?.(part.record, options);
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
