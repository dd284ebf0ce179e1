import { join } from "node:path";
import { FramespanError } from "../../errors.js";
import { readLines } from "../../files/read-lines.js";
import { fileSource, readText } from "../../files/read-text.js";
import type { Offsets } from "../../text/span.js";

/** A pronoun in a few sentences of Wikipedia, with two names that it may refer to (Webster et al. 2018). */
export interface GapExample {
  text: string;
  pronoun: Offsets;
  names: (Offsets & { corefers: boolean })[];
}

const FILES = { dev: "gap-development.tsv", test: "gap-test.tsv" };
const MAX_LINE_LENGTH = 100_000;

export async function readGap(folder: string, split: keyof typeof FILES): Promise<GapExample[]> {
  const path = join(folder, FILES[split]);
  const examples: GapExample[] = [];
  for await (const { number, text: line } of readLines(readText(fileSource(path)), MAX_LINE_LENGTH)) {
    if (number === 1 || line.trim() === "") continue;
    const [, text = "", ...cells] = line.split("\t");
    const refusal = (): FramespanError =>
      new FramespanError(
        "INVALID_INPUT",
        `Line ${number} of ${path} is not a GAP example: expected a pronoun and two names, each at its offset in the text, and TRUE or FALSE for each name.`,
      );
    const spanAt = (column: number): Offsets => {
      const [words, start] = [cells[column], Number(cells[column + 1])];
      if (!words || !text.startsWith(words, start)) throw refusal();
      return { start, end: start + words.length };
    };
    const names = [2, 5].map((column) => {
      const answer = cells[column + 2]?.trim().toLowerCase();
      if (answer !== "true" && answer !== "false") throw refusal();
      return { ...spanAt(column), corefers: answer === "true" };
    });
    examples.push({ text, pronoun: spanAt(0), names });
  }
  if (examples.length === 0) throw new FramespanError("INVALID_INPUT", `${path} has no examples.`);
  return examples;
}
