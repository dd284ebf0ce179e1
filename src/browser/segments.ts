import { FramespanError } from "../errors.js";
import type { FrameInstance } from "../parser/document.js";
import { byPosition, type Offsets, type Span } from "../text/span.js";

/** What `segmentsOf` reads of an instance. A GraphQL query may select any other fields beside these. */
export interface MarkedInstance {
  target: readonly Offsets[];
  arguments?: readonly { spans: readonly Offsets[] }[];
}

export interface MarkedSentence<Instance> {
  /** Where `text` starts in the text that the offsets count. */
  start: number;
  text: string;
  frames: readonly Instance[];
}

export interface MarkedDocument<Instance> {
  text: string;
  sentences: readonly { frames: readonly Instance[] }[];
}

/** A stretch of text inside which no target or argument starts or ends. Its lists follow the order of `frames`. */
export interface Segment<Instance extends MarkedInstance = FrameInstance> extends Span {
  /** The instances whose target covers it. */
  targets: Instance[];
  /** The arguments that cover it, each with its instance. */
  arguments: { instance: Instance; argument: NonNullable<Instance["arguments"]>[number] }[];
}

/**
 * Cuts a document or a sentence into segments that do not overlap and that add up to its text, so that each can be
 * one HTML element. A target or an argument also covers the white space between its neighbouring spans.
 */
export function segmentsOf<Instance extends MarkedInstance>(
  parsed: MarkedDocument<Instance> | MarkedSentence<Instance>,
): Segment<Instance>[] {
  if (parsed instanceof Promise || Array.isArray(parsed))
    throw new FramespanError(
      "INVALID_INPUT",
      "segmentsOf takes one document or one sentence, and no list or promise.",
    );
  const [origin, sentences] = "sentences" in parsed ? [0, parsed.sentences] : [parsed.start, [parsed]];
  const frames = sentences.flatMap((sentence) => selected(sentence.frames, '"frames" of each sentence'));
  if (typeof parsed.text !== "string") throw unselected('"text" of the document or the sentence');
  if (typeof origin !== "number") throw unselected('"start" of the sentence');
  const whole = { start: origin, end: origin + parsed.text.length, text: parsed.text };
  const marks = frames.flatMap((instance) => [
    { instance, argument: null, runs: runsOf(selected(instance.target, '"target" of each instance'), whole) },
    ...(instance.arguments ?? []).map((argument) => ({
      instance,
      argument,
      runs: runsOf(selected(argument.spans, '"spans" of each argument'), whole),
    })),
  ]);

  const edges = [whole, ...marks.flatMap(({ runs }) => runs)].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set(edges)].sort((left, right) => left - right);
  const places = new Map(cuts.map((cut, place) => [cut, place]));
  const segments = cuts.slice(1).map((end, place): Segment<Instance> => {
    const start = cuts[place]!;
    return { start, end, text: parsed.text.slice(start - origin, end - origin), targets: [], arguments: [] };
  });
  for (const { instance, argument, runs } of marks) {
    for (const segment of runs.flatMap(({ start, end }) =>
      segments.slice(places.get(start), places.get(end)),
    )) {
      if (argument) segment.arguments.push({ instance, argument });
      else segment.targets.push(instance);
    }
  }
  return segments;
}

function selected<Item>(list: readonly Item[] | undefined, field: string): readonly Item[] {
  if (!list) throw unselected(field);
  return list;
}

function unselected(fields: string): FramespanError {
  return new FramespanError("INVALID_INPUT", `A query must select ${fields}.`);
}

/** The spans in order, joined where they touch or only white space parts them. */
function runsOf(spans: readonly Offsets[], whole: Span): Offsets[] {
  const runs: Offsets[] = [];
  for (const { start, end } of [...spans].sort(byPosition)) {
    if (Number.isNaN(start + end)) throw unselected('"start" and "end" of each span');
    if (!(whole.start <= start && start <= end && end <= whole.end)) {
      throw new FramespanError(
        "INVALID_INPUT",
        `Expected a span between ${whole.start} and ${whole.end}, but it runs from ${start} to ${end}.`,
      );
    }
    if (start === end) continue;
    const last = runs.at(-1);
    if (last && !/\S/.test(whole.text.slice(last.end - whole.start, start - whole.start))) {
      last.end = Math.max(last.end, end);
    } else runs.push({ start, end });
  }
  return runs;
}
