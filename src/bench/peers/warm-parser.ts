import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorOf } from "../../errors.js";
import { fileSource } from "../../files/read-text.js";
import { Parser } from "../../host/parser.js";
import type { AnalyserSetup } from "../../host/start-analyser.js";
import { readRecords } from "../../input/read-records.js";
import { jsonLinesOutput } from "../../output/json-lines.js";
import { timePasses } from "../timing.js";

/**
 * A generous guess at the rate of parsing. A short text is repeated to fill a round at this rate, since
 * otherwise most of the time measured would have workers idle.
 */
const SENTENCES_PER_SECOND = 400;

/** A text, written to a file as many times as fill a round. */
export interface RepeatedText {
  copies: number;
  /** Does what `framespan parse --format jsonl` does, short of writing. Gives each sentence's number of tokens. */
  parse(): Promise<number[]>;
}

/** Our side of the races of the whole pipeline: a parser whose workers have all started, and whose JIT has settled. */
export interface WarmParser {
  parser: Parser;
  workers: number;
  /** How long its first worker took to start. */
  startSeconds: number;
  sample: RepeatedText;
  repeat(text: string, sentenceCount: number): Promise<RepeatedText>;
}

/** @param seconds The length of a round. */
export async function withWarmParser<Result>(
  { bundle, decoder }: AnalyserSetup,
  [sampleText, sampleSentences]: [string, number],
  { workers, scratch, seconds }: { workers: number; scratch: string; seconds: number },
  use: (ours: WarmParser) => Promise<Result>,
): Promise<Result> {
  const opened = performance.now();
  const parser = await Parser.load({ model: bundle.folder, decoder, device: "cpu", workers });
  const startSeconds = (performance.now() - opened) / 1000;
  let files = 0;
  const repeat = async (text: string, sentenceCount: number): Promise<RepeatedText> => {
    const file = join(scratch, `text-${files++}.txt`);
    const copies = Math.ceil((SENTENCES_PER_SECOND * seconds) / sentenceCount);
    await writeFile(file, `${text}\n\n`.repeat(copies));
    return { copies, parse: () => parseFile(parser, file) };
  };
  try {
    const sample = await repeat(sampleText, sampleSentences);
    // A pool starts its other workers once it has work, each as slowly as the first.
    await timePasses(sample.parse, 2 * startSeconds + 15 * seconds);
    return await use({ parser, workers, startSeconds, sample, repeat });
  } finally {
    await parser.close();
  }
}

async function parseFile(parser: Parser, file: string): Promise<number[]> {
  const counts: number[] = [];
  const output = jsonLinesOutput("utf16");
  const records = readRecords(fileSource(file), { format: "text", plainFormat: "text" });
  for await (const part of parser.parseInParts(records, {})) {
    if ("error" in part) throw errorOf(part.error);
    output.write(part);
    for (const { tokens } of part.sentences) counts.push(tokens.length);
  }
  return counts;
}
