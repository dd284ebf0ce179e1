import { z } from "zod";
import type { AnnotatedInstance } from "../corpora/annotation.js";
import { FramespanError } from "../errors.js";
import { quoted } from "../fields/options.js";
import { fileSource, readText } from "../files/read-text.js";
import { readJsonLines } from "../input/read-json-lines.js";
import type { Offsets } from "../text/span.js";
import { validate } from "../validate.js";

const offset = z.int().min(0);

const spans = z.array(z.object({ start: offset, end: offset, text: z.string().optional() })).min(1);

const confidence = z.number().optional();

const frames = z.array(
  z.object({
    frame: z.string(),
    lexicalUnit: z.string().nullish(),
    confidence,
    target: spans,
    arguments: z.array(z.object({ role: z.string(), confidence, spans })).default([]),
  }),
);

const lineSchema = z
  .object({
    id: z.union([z.string(), z.number()], "expected a string or a number").transform(String),
    text: z.string().optional(),
    frames: frames.optional(),
    sentences: z.array(z.object({ start: offset.optional(), end: offset.optional(), frames })).optional(),
  })
  .refine((line) => line.frames ?? line.sentences, 'expected "frames", or the "sentences" of a Document');

export interface AnnotatedRecord {
  id: string;
  text: string | undefined;
  frames: AnnotatedInstance[];
  /** Where the sentences of a Document lie. */
  sentences?: Offsets[];
}

/**
 * Reads a JSON Lines file of `{id, text?, frames}` or of Documents. A bad line is an error, since skipping it
 * would change a score.
 */
export function readAnnotations(path: string, encoding?: string): Promise<AnnotatedRecord[]> {
  return annotationsIn(readText(fileSource(path), encoding), path);
}

export async function annotationsIn(chunks: AsyncIterable<string>, path: string): Promise<AnnotatedRecord[]> {
  const records = new Map<string, AnnotatedRecord>();
  for await (const line of readJsonLines(chunks, path)) {
    if ("error" in line) throw line.error;
    const invalid = (problem: string): FramespanError =>
      new FramespanError("INVALID_INPUT", `Line ${line.number} of ${path} is not valid: ${problem}.`);
    const { id, text, frames, sentences = [] } = validate(lineSchema, line.value, invalid);
    if (records.has(id)) throw invalid(`an earlier line has the id "${id}" too`);
    const instances = frames ?? sentences.flatMap((sentence) => sentence.frames);
    for (const instance of instances) {
      for (const span of [instance.target, ...instance.arguments.map(({ spans }) => spans)].flat()) {
        const fault = faultOf(span, text);
        if (fault) throw invalid(`in ${instance.frame}, the span from ${span.start} to ${span.end} ${fault}`);
      }
    }
    records.set(id, {
      id,
      text,
      frames: instances,
      sentences: sentences.flatMap(({ start, end }) =>
        start === undefined || end === undefined ? [] : { start, end },
      ),
    });
  }
  return [...records.values()];
}

/**
 * What is wrong with a span, if anything. Someone who corrects one by hand may change its text and not its
 * offsets, or the reverse.
 */
function faultOf(span: z.infer<typeof spans>[number], text: string | undefined): string | undefined {
  if (span.start >= span.end) return "does not end after its start";
  if (text === undefined) return undefined;
  if (span.end > text.length) return `ends after the text, which has ${text.length} characters`;
  const covered = text.slice(span.start, span.end);
  if (span.text === undefined || span.text === covered) return undefined;
  return `has the text ${quoted(span.text)}, but its offsets, in UTF-16 code units, cover ${quoted(covered)}`;
}
