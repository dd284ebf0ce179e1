import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { FramespanError } from "../errors.js";
import { fileSource } from "../files/read-text.js";
import { type ReadOptions, readRecords } from "../input/read-records.js";
import { checkRecord, UnreadRecord } from "../parser/input.js";
import { splitSentences } from "../text/sentences.js";
import { tokensIn } from "../text/tokenize.js";

const SHIPPED_TEXT = fileURLToPath(new URL("../../bench/sample.txt", import.meta.url));

/** The text of a file's first sentences, with a blank line between its paragraphs or records. */
export async function readSample(
  path: string | undefined,
  maxSentences: number,
  read?: ReadOptions,
): Promise<string> {
  if (path !== undefined && statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected --input to name one file of text, but ${path} is a folder. What --export writes is for other programs: bench cannot read it.`,
    );
  }
  const source = fileSource(path ?? SHIPPED_TEXT);
  const options = { ...(path !== undefined && read), plainFormat: "paragraphs" } as const;
  const parts: string[] = [];
  let left = maxSentences;
  for await (const record of readRecords(source, options)) {
    if (record instanceof UnreadRecord) throw record.error;
    const { text } = checkRecord(record);
    let end = 0;
    for (const sentence of splitSentences(text, tokensIn(text))) {
      end = sentence.at(-1)!.end;
      if (--left === 0) break;
    }
    if (end > 0) parts.push(text.slice(0, end));
    if (left === 0) break;
  }
  if (parts.length === 0)
    throw new FramespanError("INVALID_INPUT", `${source.name} has no sentence to time.`);
  return parts.join("\n\n");
}
