// What CoNLL-U, CoNLL-X and CoNLL-2009 share: a block of lines for each sentence, with a row of tab-separated
// cells for each word, whose first is the word's number from 1.
import { FramespanError } from "../errors.js";
import { readLines } from "../files/read-lines.js";

/** Room for the longest given sentence. It bounds the memory that a file of another format can take. */
const MAX_BLOCK_LENGTH = 5_000_000;

export interface ConllRow {
  line: number;
  cells: string[];
}

export interface ConllBlock {
  /** Where it begins. */
  line: number;
  /** Without their `#`. */
  comments: string[];
  /** All but CoNLL-U's empty nodes. They stop short if the block is past the limit. */
  rows: ConllRow[];
  length: number;
}

/** Streams the blocks of a file. Where the blank line between two is lost, the second is known by its opening. */
export async function* readConllBlocks(chunks: AsyncIterable<string>): AsyncGenerator<ConllBlock> {
  let block: ConllBlock | undefined;
  let hasWords = false;
  for await (const { number: line, text: raw } of readLines(chunks, MAX_BLOCK_LENGTH)) {
    // Trimming also takes off the byte order mark that stands within files that were joined.
    const text = raw.trim();
    if (block && (text === "" || (hasWords && /^(#|1(-\d+)?\t)/.test(text)))) {
      if (block.rows.length > 0 || block.length > MAX_BLOCK_LENGTH) yield block;
      [block, hasWords] = [undefined, false];
    }
    if (text === "" || /^\d+\.\d+\t/.test(text)) continue;
    block ??= { line, comments: [], rows: [], length: 0 };
    block.length += raw.length;
    hasWords ||= /^\d+\t/.test(text);
    if (block.length > MAX_BLOCK_LENGTH) continue;
    if (text.startsWith("#")) block.comments.push(text.slice(1));
    else block.rows.push({ line, cells: text.split("\t") });
  }
  if (block && (block.rows.length > 0 || block.length > MAX_BLOCK_LENGTH)) yield block;
}

/** The rows of a block's words, each of which has at least `width` cells. Those of multiword tokens are left out. */
export function wordRows(block: ConllBlock, source: string, format: string, width: number): ConllRow[] {
  if (block.length > MAX_BLOCK_LENGTH) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `The sentence at line ${block.line} of ${source} has more than ${MAX_BLOCK_LENGTH.toLocaleString("en")} characters.`,
    );
  }
  const words = block.rows.filter(({ cells }) => !/^\d+-\d+$/.test(cells[0]!));
  const expected = (place: number): string =>
    `word ${place + 1}, in at least ${width} columns parted by tabs`;
  if (words.length === 0) throw notConll(block.line, source, format, expected(0));
  for (const [place, { line, cells }] of words.entries()) {
    if (cells[0] !== String(place + 1) || cells.length < width || cells[1]!.trim() === "")
      throw notConll(line, source, format, expected(place));
  }
  return words;
}

export function notConll(line: number, source: string, format: string, expected: string): FramespanError {
  return new FramespanError(
    "INVALID_INPUT",
    `Line ${line} of ${source} is not ${format}: expected ${expected}.`,
  );
}
