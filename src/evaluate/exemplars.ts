import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Parser } from "../host/parser.js";
import { overlaps } from "../text/span.js";
import { asTyped } from "./as-typed.js";
import { parseAll } from "./predict.js";
import { share } from "./tally.js";

export interface ExemplarReport {
  targets: number;
  /** The share of the annotated targets that overlap one that the parser finds. */
  found: number;
  /** The share where that has the annotated frame. */
  withFrame: number;
}

/** Parses exemplars as people would type them. Each marks one target, so only recall can be measured. */
export async function scoreExemplars(
  parser: Parser,
  exemplars: readonly AnnotatedSentence[],
): Promise<ExemplarReport> {
  const typed = exemplars.map(asTyped);
  const documents = await parseAll(
    parser,
    typed.map(({ id, text }) => ({ id, text })),
  );
  const results = typed.flatMap(({ frames }, index) =>
    frames.map(({ frame, target }) => {
      const found = documents[index]!.sentences.flatMap((sentence) => sentence.frames).filter((instance) =>
        instance.target.some((word) => target.some((span) => overlaps(word, span))),
      );
      return { isFound: found.length > 0, isRight: found.some((instance) => instance.frame === frame) };
    }),
  );
  return {
    targets: results.length,
    found: share(results.filter(({ isFound }) => isFound).length, results.length),
    withFrame: share(results.filter(({ isRight }) => isRight).length, results.length),
  };
}
