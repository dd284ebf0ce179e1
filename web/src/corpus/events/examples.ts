// Each setting `like` is one example, written as the API takes it: `{buyer: Alder} bought {target: Birchway}.`
import type { Offsets } from "framespan/browser";
import { adding, type Question, withSettings } from "../question.js";

export interface Mark extends Offsets {
  column: string;
}

export interface Example {
  text: string;
  /** In the order of the text. They do not overlap. */
  marks: Mark[];
}

/** The API's limits, less room for the marks. */
export const [MOST_EXAMPLES, LONGEST_EXAMPLE] = [10, 800];

/** Braces mark phrases, so a sentence's own become brackets. */
const withoutBraces = (text: string) => text.replaceAll("{", "(").replaceAll("}", ")");

export function readExample(written: string): Example {
  const example: Example = { text: "", marks: [] };
  // Splitting at two groups gives the text, a column and its phrase in turn.
  const pieces = written.split(/\{\s*([^{}:\s][^{}:]*?)\s*:\s*([^{}\s][^{}]*?)\s*\}/);
  for (let at = 0; at < pieces.length; at += 3) {
    example.text += withoutBraces(pieces[at]!);
    const [column, phrase = ""] = [pieces[at + 1], pieces[at + 2]];
    if (column)
      example.marks.push({ column, start: example.text.length, end: example.text.length + phrase.length });
    example.text += phrase;
  }
  return example;
}

export function writeExample({ text, marks }: Example): string {
  const marked = marks.map(
    ({ column, start, end }, at) =>
      `${text.slice(marks[at - 1]?.end ?? 0, start)}{${column}: ${text.slice(start, end)}}`,
  );
  return marked.join("") + text.slice(marks.at(-1)?.end ?? 0);
}

/** Marks a phrase, in the place of any that it overlaps. Its column gets a number if the example has one of that name. */
export function withMark({ text, marks }: Example, { start, end, column: wanted }: Mark): Example {
  const kept = marks.filter((mark) => mark.end <= start || mark.start >= end);
  const name = wanted.replace(/[{}:]/g, "");
  let column = name;
  for (let number = 2; kept.some((mark) => mark.column === column); number++) column = `${name} ${number}`;
  return { text, marks: [...kept, { start, end, column }].sort((left, right) => left.start - right.start) };
}

/** Goes to the page of events, with a found sentence as a further example. */
export function withExample(question: Question, sentence: string): Question {
  return withSettings(adding(question, ["like", withoutBraces(sentence).replace(/\s+/g, " ").trim()]), {
    page: "events",
  });
}
