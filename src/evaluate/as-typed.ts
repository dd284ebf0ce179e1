import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Offsets } from "../text/span.js";

/** What FrameNet's pre-tokenised text has, and what a person types in its place. */
const REWRITES: [pattern: string, typed: string][] = [
  ["`` ?", "“"],
  [" ?''", "”"],
  ["` ?", "‘"],
  ["-LRB- ?", "("],
  [" ?-RRB-", ")"],
  [" n't\\b", "n’t"],
  [" ?'(?=(?:s|re|ve|ll|d|m)\\b|\\s|$)", "’"],
  ["(?<=\\w) - (?=\\w)", "-"],
  [" ?-- ?", "—"],
  [" +(?=[.,;:!?%)\\]])|(?<=[($\\[]) +", ""],
];

const PATTERN = new RegExp(REWRITES.map(([pattern]) => `(${pattern})`).join("|"), "g");

/** The sentence as people type it, with Penn spacing and quotes undone, and with its annotation moved to fit. */
export function asTyped<Sentence extends AnnotatedSentence>(sentence: Sentence): Sentence {
  const edits: (Offsets & { length: number })[] = [];
  const text = sentence.text.replace(PATTERN, (match: string, ...rest: unknown[]) => {
    const typed = REWRITES[rest.findIndex((group) => group !== undefined)]![1];
    const start = rest[REWRITES.length] as number;
    edits.push({ start, end: start + match.length, length: typed.length });
    return typed;
  });
  // An offset within an edit goes before the typed mark if only space lies before it there, and else after.
  const move = (offset: number): number =>
    edits.reduce((moved, { start, end, length }) => {
      if (offset <= start) return moved;
      const covered = sentence.text.slice(start, Math.min(offset, end));
      return moved - covered.length + (covered.trim() === "" ? 0 : length);
    }, offset);
  const moveAll = (spans: Offsets[]): Offsets[] =>
    spans.map(({ start, end }) => ({ start: move(start), end: move(end) }));
  return {
    ...sentence,
    text,
    frames: sentence.frames.map((instance) => ({
      ...instance,
      target: moveAll(instance.target),
      arguments: instance.arguments.map((argument) => ({ ...argument, spans: moveAll(argument.spans) })),
    })),
  };
}
