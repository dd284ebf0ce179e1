import type { AnnotatedSentence } from "../corpora/annotation.js";
import { FramespanError } from "../errors.js";
import type { Parser } from "../host/parser.js";
import type { Document } from "../parser/document.js";
import type { InputRecord } from "../parser/input.js";
import type { Offsets } from "../text/span.js";
import type { Predictions } from "./report.js";
import { byTarget } from "./semeval.js";

/** How much of the gold annotation the parser is shown. It never sees the lexical unit. */
export type Given = "text" | "targets" | "frames";

/** A corpus that comes in tokens is parsed with them. */
type Sentence = AnnotatedSentence & { tokens?: Offsets[] };

export async function predict(parser: Parser, gold: readonly Sentence[], given: Given): Promise<Predictions> {
  const recordOf = ({ id, text, tokens, frames }: Sentence): InputRecord => {
    if (given === "text") return { id, text, tokens };
    const targets = Array.from(byTarget(text, frames).values(), ({ target, frame }) => ({
      spans: target,
      // A frame that the model lacks cannot be given. The target then gets another, and loses its points.
      frame: given === "frames" && parser.lexicon.frame(frame) ? frame : undefined,
    }));
    return { id, text, tokens, targets };
  };
  const documents = await parseAll(parser, gold.filter(({ frames }) => frames.length > 0).map(recordOf));
  return new Map(
    documents.map(({ id, sentences }) => [id, sentences.flatMap((sentence) => sentence.frames)]),
  );
}

/** Parses records of one sentence each. One that fails is an error, since skipping it would change a score. */
export async function parseAll(parser: Parser, records: readonly InputRecord[]): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const result of parser.parseMany(records, { sentences: "given", entities: false })) {
    if ("error" in result)
      throw new FramespanError(result.error.code, `Sentence ${result.id}: ${result.error.message}`);
    documents.push(result);
  }
  return documents;
}
