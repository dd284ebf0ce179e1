import type { AnnotatedInstance, AnnotatedSentence } from "../corpora/annotation.js";
import { FramespanError } from "../errors.js";
import { bisect } from "../text/bisect.js";
import { moved, type Offsets } from "../text/span.js";
import { readAnnotations } from "./read-annotations.js";

export interface GoldSentence extends AnnotatedSentence {
  /** For one of a Document's several sentences: the Document, and where the sentence starts in its text. */
  source?: { id: string; text: string; start: number };
}

/**
 * Reads annotated data, such as corrected Documents. A Document of several sentences gives one for each, whose
 * id is the Document's with `#1`, `#2` and so on.
 */
export async function readGoldFile(path: string, encoding?: string): Promise<GoldSentence[]> {
  const gold = new Map<string, GoldSentence>();
  for (const { id, text, frames, sentences = [] } of await readAnnotations(path, encoding)) {
    const invalid = (problem: string): FramespanError =>
      new FramespanError("INVALID_INPUT", `Record ${id} of ${path} ${problem}.`);
    const add = (sentence: GoldSentence): void => {
      if (gold.has(sentence.id))
        throw invalid(`has a sentence whose id, "${sentence.id}", an earlier one has`);
      gold.set(sentence.id, sentence);
    };
    if (text === undefined) throw invalid('has no "text"');
    if (sentences.length < 2) {
      add({ id, text, frames });
      continue;
    }
    if (sentences.some(({ start, end }, place) => start < (sentences[place - 1]?.end ?? 0) || end < start))
      throw invalid("has sentences that overlap or are out of order");
    const stray = frames.find((instance) => !liesWithinOne(instance, sentences));
    if (stray) throw invalid(`has an instance of ${stray.frame} that does not lie within one sentence`);
    const parts = bySentence(frames, sentences);
    for (const [place, { start, end }] of sentences.entries()) {
      add({
        id: `${id}#${place + 1}`,
        text: text.slice(start, end),
        frames: parts[place]!,
        source: { id, text, start },
      });
    }
  }
  return [...gold.values()];
}

/** Hands each instance to the sentence of its target, with offsets from the start of that sentence. */
export function bySentence(
  instances: readonly AnnotatedInstance[],
  sentences: readonly Offsets[],
): AnnotatedInstance[][] {
  const parts = sentences.map((): AnnotatedInstance[] => []);
  for (const instance of instances) {
    const place = placeOf(instance, sentences);
    const move = (spans: Offsets[]): Offsets[] => spans.map((span) => moved(span, -sentences[place]!.start));
    parts[place]?.push({
      ...instance,
      target: move(instance.target),
      arguments: instance.arguments.map((argument) => ({ ...argument, spans: move(argument.spans) })),
    });
  }
  return parts;
}

/** The index of the sentence in which an instance's target begins, or -1 if there is none. */
function placeOf({ target }: AnnotatedInstance, sentences: readonly Offsets[]): number {
  const place = bisect(sentences, ({ end }) => end <= target[0]!.start);
  return sentences[place] && sentences[place].start <= target[0]!.start ? place : -1;
}

function liesWithinOne(instance: AnnotatedInstance, sentences: readonly Offsets[]): boolean {
  const sentence = sentences[placeOf(instance, sentences)];
  return [instance.target, ...instance.arguments.map(({ spans }) => spans)]
    .flat()
    .every(({ start, end }) => sentence && start >= sentence.start && end <= sentence.end);
}
