import { writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { AnnotatedRecord } from "../annotations/read-annotations.js";
import { bySentence, type GoldSentence } from "../annotations/read-gold.js";
import type { AnnotatedInstance, AnnotatedSentence } from "../corpora/annotation.js";
import { FramespanError } from "../errors.js";
import type { Offsets } from "../text/span.js";
import type { Predictions } from "./report.js";

/**
 * Matches a file's records to the gold sentences. One for a whole gold Document is cut where the gold cuts it,
 * whatever sentences the parser found.
 */
export function predictionsOf(
  records: readonly AnnotatedRecord[],
  gold: readonly GoldSentence[],
  file: string,
): Predictions {
  const texts = new Map<string, string>();
  const documents = new Map<string, (Offsets & { id: string })[]>();
  for (const { id, text, source } of gold) {
    texts.set(id, text);
    if (!source) continue;
    texts.set(source.id, source.text);
    const sentence = { id, start: source.start, end: source.start + text.length };
    if (!documents.get(source.id)?.push(sentence)) documents.set(source.id, [sentence]);
  }
  const predictions = new Map<string, AnnotatedInstance[]>();
  for (const { id, text, frames } of records) {
    if (!texts.has(id) || (text !== undefined && text !== texts.get(id))) {
      const problem = texts.has(id)
        ? "has another text in the gold data."
        : "is not in the gold data. Is --split right?";
      throw new FramespanError("INVALID_INPUT", `Sentence ${id} of ${file} ${problem}`);
    }
    const sentences = documents.get(id);
    if (!sentences) predictions.set(id, frames);
    else
      for (const [place, own] of bySentence(frames, sentences).entries())
        predictions.set(sentences[place]!.id, own);
  }
  return predictions;
}

/**
 * Whether predictions are written compactly. A file named `.gz` is gzipped and has only names and offsets, so
 * it can be kept without any of the corpus's text.
 */
export function isCompactFile(path: string): boolean {
  return /\.gz$/i.test(path);
}

export function writePredictions(
  path: string,
  gold: readonly AnnotatedSentence[],
  predictions: Predictions,
): Promise<void> {
  const isCompact = isCompactFile(path);
  const keys = isCompact
    ? ["id", "frames", "frame", "target", "arguments", "role", "spans", "start", "end"]
    : null;
  const lines = gold.flatMap(({ id, text }) =>
    predictions.has(id) ? `${JSON.stringify({ id, text, frames: predictions.get(id) }, keys)}\n` : [],
  );
  return writeFile(path, isCompact ? gzipSync(lines.join(""), { level: 9 }) : lines);
}
