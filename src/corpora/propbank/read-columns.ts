import { FramespanError } from "../../errors.js";
import { type Line, readLines } from "../../files/read-lines.js";
import { fileSource, readText } from "../../files/read-text.js";
import type { Offsets } from "../../text/span.js";

/** Some words with a label as the columns spell it: `A0`, `ARGM-TMP`, `C-A1`, `R-A0` or `V`. */
export interface Phrase extends Offsets {
  label: string;
}

export interface Proposition {
  /** The place of the predicate among the words. */
  predicate: number;
  /** Such as `buy.01`. */
  roleset: string;
  phrases: Phrase[];
}

export interface PropBankSentence {
  words: string[];
  /** The second column, which is the part of speech where a file has one. */
  tags: string[];
  propositions: Proposition[];
}

const MAX_LINE_LENGTH = 100_000;
const BRACKETS = /^(?:\(([^\s()*]+))?\*(?:[^\s()*]*(\)))?$/;

/**
 * Reads CoNLL-2005 columns: the word first, then any others, then the predicate's sense, its lemma, and a
 * column of brackets for each predicate. A blank line ends a sentence.
 */
export async function readColumns(path: string, encoding?: string): Promise<PropBankSentence[]> {
  const sentences: PropBankSentence[] = [];
  let lines: Line[] = [];
  const close = (): void => {
    if (lines.length > 0) sentences.push(sentenceOf(lines, path));
    lines = [];
  };
  for await (const line of readLines(readText(fileSource(path), encoding), MAX_LINE_LENGTH)) {
    if (line.text.length > MAX_LINE_LENGTH)
      throw invalid(line, path, `a line may have at most ${MAX_LINE_LENGTH} characters`);
    if (line.text.trim() === "") close();
    else lines.push(line);
  }
  close();
  if (sentences.length === 0) throw new FramespanError("INVALID_INPUT", `${path} has no sentences.`);
  return sentences;
}

function sentenceOf(lines: readonly Line[], path: string): PropBankSentence {
  const rows = lines.map(({ text }) => text.replace(/^[ \t]+|[ \t]+$/g, "").split(/[ \t]+/));
  const width = rows[0]!.length;
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0) {
    const problem = `expected ${width} columns, as the sentence's first line has, but found ${rows[uneven]!.length}`;
    throw invalid(lines[uneven]!, path, problem);
  }
  const lemmas = rows[0]!.findLastIndex((cell) => !cell.includes("*"));
  if (lemmas < 2)
    throw invalid(lines[0]!, path, "expected a word, and then a sense and a lemma before any brackets");
  const predicates = [...rows.keys()].filter((row) => rows[row]![lemmas] !== "-");
  if (predicates.length !== width - lemmas - 1) {
    const problem = `the sentence has ${predicates.length} predicates but ${width - lemmas - 1} columns of arguments`;
    throw invalid(lines[0]!, path, problem);
  }
  return {
    words: rows.map((row) => row[0]!),
    tags: rows.map((row) => row[1]!),
    propositions: predicates.map((predicate, place) => {
      const [sense, lemma] = rows[predicate]!.slice(lemmas - 1) as [string, string];
      const cells = rows.map((row) => row[lemmas + 1 + place]!);
      return {
        predicate,
        roleset: sense.includes(".") ? sense : `${lemma}.${sense === "-" ? "XX" : sense}`,
        phrases: phrasesOf(cells, (row, problem) => invalid(lines[row]!, path, problem)),
      };
    }),
  };
}

function phrasesOf(cells: readonly string[], fault: (row: number, problem: string) => Error): Phrase[] {
  const phrases: Phrase[] = [];
  let open: Omit<Phrase, "end"> | undefined;
  for (const [row, cell] of cells.entries()) {
    const [whole, label, closing] = BRACKETS.exec(cell) ?? [];
    if (!whole) throw fault(row, `expected brackets such as "(A0*", "*" or "*)", but found "${cell}"`);
    if (label && open) throw fault(row, `${label} opens inside ${open.label}`);
    if (label) open = { label, start: row };
    if (!closing) continue;
    if (!open) throw fault(row, "a bracket closes that did not open");
    phrases.push({ ...open, end: row + 1 });
    open = undefined;
  }
  if (open) throw fault(open.start, `${open.label} never closes`);
  return phrases;
}

function invalid({ number }: Line, path: string, problem: string): FramespanError {
  return new FramespanError("INVALID_INPUT", `Line ${number} of ${path} is not CoNLL-2005: ${problem}.`);
}
