import { segmentsOf } from "../browser/segments.js";
import type {
  Argument,
  Entity,
  FrameInstance,
  Predicate,
  PredicateArgument,
  Sentence,
} from "../parser/document.js";
import type { Part } from "../parser/parts.js";
import type { Offsets } from "../text/span.js";
import { STYLE } from "./html-style.js";
import type { Output } from "./output.js";
import { printable } from "./pretty.js";
import { amountInWords, factualityRemark, framelessVerbs, referentsOf } from "./remarks.js";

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
<p class="note">Each frame has its confidence, its <b>target</b>, and its <mark class="core">core</mark> and <mark>other</mark> roles. A verb with no frame has its PropBank roleset.</p>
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
        for (const word of [...sentence.frames, ...framelessVerbs(sentence)])
          yield `<dt>${nameOf(word)}</dt><dd>${withArguments(word, sentence)}</dd>\n`;
        yield "</dl>\n</section>\n";
      }
      if (!part.ending?.entities.length) return;
      yield '<ul class="entities">\n';
      for (const entity of part.ending.entities) yield entityOf(entity);
      yield "</ul>\n";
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

function nameOf(word: FrameInstance | Predicate): string {
  const [name, alternatives = []] = "frame" in word ? [word.frame, word.alternatives] : [word.roleset];
  const others = alternatives.map((other) => `<br>or ${escaped(other.frame)} ${other.confidence.toFixed(2)}`);
  const remark = factualityRemark(word);
  return `${escaped(name)} <small>${word.confidence.toFixed(2)}${others.join("")}</small>${remark && `<span class="unreal">${escaped(remark)}</span>`}`;
}

/** The names that an argument stands for, and its amounts. */
function meaningOf(argument: PredicateArgument, sentence: Sentence): string {
  const amounts = argument.fillers.flatMap(({ amount }) => (amount ? amountInWords(amount) : []));
  const meaning = [...referentsOf(argument, sentence), ...amounts].join(", ");
  return meaning && `<span class="meaning"> → ${escaped(meaning)}</span>`;
}

function entityOf({ name, type, mentions }: Entity): string {
  const spellings = Array.from(
    new Set(mentions.map(({ text }) => escaped(text))),
    (text) => `<bdi>${text}</bdi>`,
  );
  const count = `${mentions.length} mention${mentions.length === 1 ? "" : "s"}`;
  return `<li><b>${escaped(name)}</b> <small>${type}, ${count}</small> ${spellings.join(" · ")}</li>\n`;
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
 * One instance or predicate with its arguments marked. Only the stretch that it covers is shown, so that the page grows no
 * faster than the text.
 */
function withArguments(instance: FrameInstance | Predicate, sentence: Sentence): string {
  const target = within(sentence, instance.target);
  const spans = [...target, ...instance.arguments.flatMap((argument) => argument.spans)];
  const start = spans.reduce((least, span) => Math.min(least, span.start), sentence.end);
  const end = spans.reduce((most, span) => Math.max(most, span.end), start);
  const text = sentence.text.slice(start - sentence.start, end - sentence.start);
  const segments = segmentsOf({ start, text, frames: [{ ...instance, target }] });
  // The arguments of one word never overlap.
  const argumentAt = (place: number): Argument | PredicateArgument | undefined =>
    segments[place]?.arguments[0]?.argument;
  const pieces = segments.map((segment, place) => {
    const argument = argumentAt(place);
    if (!argument) return wordsOf(segment);
    const { role, confidence } = argument;
    const kind = "coreType" in argument ? argument.coreType : role;
    const opening = `<mark${/^(Core|ARG\d)/.test(kind) ? ' class="core"' : ""} title="${escaped(kind)}, confidence ${confidence.toFixed(2)}">`;
    const closing = ` <small>${escaped(role)}</small>${meaningOf(argument, sentence)}</mark>`;
    return (
      (argumentAt(place - 1) === argument ? "" : opening) +
      wordsOf(segment) +
      (argumentAt(place + 1) === argument ? "" : closing)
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
