import { segmentsOf } from "../browser/segments.js";
import type { Argument, FrameInstance, Sentence } from "../parser/document.js";
import type { Part } from "../parser/parts.js";
import type { Offsets } from "../text/span.js";
import { STYLE } from "./html-style.js";
import type { Output } from "./output.js";
import { printable } from "./pretty.js";

const OPENING = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Frames</title>
<style>${STYLE}</style>
</head>
<body>
<h1>Frames</h1>
<p class="note">Each frame has its confidence, its <b>target</b>, and its <mark class="core">core</mark> and <mark>other</mark> roles.</p>
`;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** One page that has no script and loads nothing. */
export function htmlOutput(): Output {
  return {
    opening: OPENING,
    *write(part) {
      if ("error" in part) {
        yield `<h2>${escaped(part.id)}</h2>\n<p class="error">${escaped(part.error.message)}</p>\n`;
        return;
      }
      if (part.opens) yield headingOf(part.record);
      for (const sentence of part.sentences) {
        yield `<section>\n<p>${withTargets(sentence)}</p>\n<dl>\n`;
        for (const instance of sentence.frames)
          yield `<dt>${nameOf(instance)}</dt><dd>${withArguments(instance, sentence)}</dd>\n`;
        yield "</dl>\n</section>\n";
      }
    },
    closing: "</body>\n</html>\n",
  };
}

function headingOf({ id, metadata }: Part["record"]): string {
  const fields = Object.entries(metadata).map(
    ([key, value]) =>
      `<bdi>${escaped(`${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`)}</bdi>`,
  );
  return `<h2>${escaped(id)}</h2>\n${fields.length > 0 ? `<p class="note">${fields.join(" · ")}</p>\n` : ""}`;
}

function nameOf({ frame, confidence, alternatives = [] }: FrameInstance): string {
  const others = alternatives.map((other) => `<br>or ${escaped(other.frame)} ${other.confidence.toFixed(2)}`);
  return `${escaped(frame)} <small>${confidence.toFixed(2)}${others.join("")}</small>`;
}

function withTargets(sentence: Sentence): string {
  const frames = sentence.frames.map(({ target }) => ({ target: within(sentence, target) }));
  return segmentsOf({ ...sentence, frames })
    .map(wordsOf)
    .join("");
}

/**
 * Clips spans to their sentence. A given target may reach beyond it, over white space or words that are not
 * tokens.
 */
function within(sentence: Sentence, spans: readonly Offsets[]): Offsets[] {
  const clamp = (offset: number): number => Math.min(Math.max(offset, sentence.start), sentence.end);
  return spans.map(({ start, end }) => ({ start: clamp(start), end: clamp(end) }));
}

/**
 * One instance with its arguments marked. Only the stretch that it covers is shown, so that the page grows no
 * faster than the text.
 */
function withArguments(instance: FrameInstance, sentence: Sentence): string {
  const target = within(sentence, instance.target);
  const spans = [...target, ...instance.arguments.flatMap((argument) => argument.spans)];
  const start = spans.reduce((least, span) => Math.min(least, span.start), sentence.end);
  const end = spans.reduce((most, span) => Math.max(most, span.end), start);
  const text = sentence.text.slice(start - sentence.start, end - sentence.start);
  const segments = segmentsOf({ start, text, frames: [{ ...instance, target }] });
  // The arguments of one instance never overlap.
  const argumentAt = (place: number): Argument | undefined => segments[place]?.arguments[0]?.argument;
  const pieces = segments.map((segment, place) => {
    const argument = argumentAt(place);
    if (!argument) return wordsOf(segment);
    const { role, coreType, confidence } = argument;
    const opening = `<mark${coreType.startsWith("Core") ? ' class="core"' : ""} title="${escaped(coreType)}, confidence ${confidence.toFixed(2)}">`;
    return (
      (argumentAt(place - 1) === argument ? "" : opening) +
      wordsOf(segment) +
      (argumentAt(place + 1) === argument ? "" : ` <small>${escaped(role)}</small></mark>`)
    );
  });
  return pieces.join("");
}

function wordsOf({ text, targets }: { text: string; targets: readonly unknown[] }): string {
  return targets.length > 0 ? `<b>${escaped(text)}</b>` : escaped(text);
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}
