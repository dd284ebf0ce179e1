import { readFileSync } from "node:fs";
import { expect } from "vitest";
import type { Document } from "../../src/index.js";
import { jsonLines } from "./cli.js";

export const AWKWARD: { id: string; text: string; expect: string }[] = jsonLines(
  readFileSync(new URL("../fixtures/awkward.jsonl", import.meta.url), "utf8"),
);

export function instancesOf(document: Document) {
  return document.sentences.flatMap((sentence) => sentence.frames);
}

/** The words of each role of the first instance of a frame. */
export function rolesOf(document: Document, frame: string) {
  const instance = instancesOf(document).find((other) => other.frame === frame);
  return (
    instance &&
    Object.fromEntries(
      instance.arguments.map(({ role, spans }) => [role, spans.map((span) => span.text).join(" + ")]),
    )
  );
}

/** What holds of every Document, whatever the model makes of the text. */
export function expectSound({ text, sentences }: Document): void {
  for (const sentence of sentences) {
    const filled = sentence.frames.flatMap((instance) => instance.arguments);
    const spans = [
      sentence,
      ...sentence.tokens,
      ...sentence.frames.flatMap(({ target }) => target),
      ...filled.flatMap(({ spans, head }) => [...spans, head]),
    ];
    expect(
      spans.filter(
        ({ start, end, text: own }) =>
          text.slice(start, end) !== own || start < sentence.start || end > sentence.end,
      ),
    ).toEqual([]);
    expect(
      [...sentence.frames, ...filled].filter(({ confidence }) => !(confidence >= 0 && confidence <= 1)),
    ).toEqual([]);
    for (const instance of sentence.frames) {
      const own = instance.arguments
        .flatMap(({ spans }) => spans)
        .sort((left, right) => left.start - right.start);
      expect(own.filter((span, index) => index > 0 && span.start < own[index - 1]!.end)).toEqual([]);
      expect(new Set(instance.arguments.map(({ role }) => role)).size).toBe(instance.arguments.length);
    }
    const climb = (token: number, steps: number): number => {
      const { head } = sentence.tokens[token]!;
      return head === null ? token : steps === 0 ? -1 : climb(head, steps - 1);
    };
    const roots = new Set(sentence.tokens.map((_, token) => climb(token, sentence.tokens.length)));
    expect([...roots]).toEqual([sentence.tokens.findIndex(({ relation }) => relation === "root")]);
  }
}
