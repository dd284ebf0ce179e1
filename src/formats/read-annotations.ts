import { z } from "zod";
import type { AnnotatedInstance } from "../corpora/annotation.js";
import { FramespanError } from "../errors.js";
import { fileSource, readText } from "../text/read-text.js";
import { validate } from "../validate.js";
import { readJsonLines } from "./read-json-lines.js";

const spans = z.array(z.object({ start: z.int().min(0), end: z.int().min(0) })).min(1);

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
    sentences: z.array(z.object({ frames })).optional(),
  })
  .refine((line) => line.frames ?? line.sentences, 'expected "frames", or the "sentences" of a Document');

export interface AnnotatedRecord {
  id: string;
  text: string | undefined;
  frames: AnnotatedInstance[];
}

/** Reads a JSON Lines file of `{id, text?, frames}` or of Documents. A score needs every line, so a bad one is an error. */
export async function readAnnotations(path: string, encoding?: string): Promise<AnnotatedRecord[]> {
  const records = new Map<string, AnnotatedRecord>();
  for await (const line of readJsonLines(readText(fileSource(path), encoding), path)) {
    if ("error" in line) throw line.error;
    const invalid = (problem: string): FramespanError =>
      new FramespanError("INVALID_INPUT", `Line ${line.number} of ${path} is not valid: ${problem}.`);
    const { id, text, frames, sentences = [] } = validate(lineSchema, line.value, invalid);
    if (records.has(id)) throw invalid(`an earlier line has the id "${id}" too`);
    records.set(id, { id, text, frames: frames ?? sentences.flatMap((sentence) => sentence.frames) });
  }
  return [...records.values()];
}
