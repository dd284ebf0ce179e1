import type { AnnotatedInstance, AnnotatedSentence } from "../../corpora/annotation.js";
import { FramespanError } from "../../errors.js";
import { quoted } from "../../fields/options.js";
import type { Offsets } from "../../text/span.js";
import { SpeltText, spellingOf } from "../../text/spelling.js";
import type { TokenSentence } from "./token-sentence.js";

/**
 * A sentence with at least this many known words may lack one word and still match the gold sentence that its
 * number points to. open-sesame needs this: it takes its tokens from FrameNet's layer of tags, which lacks a
 * word of one test sentence.
 */
const SURE_WORDS = 5;

/**
 * Matches another parser's sentences to the gold ones by their words. It returns the instances by gold
 * sentence id, with offsets into the gold text. If several gold sentences fit, it takes the one that the
 * sentence's number points to, or else the next annotated one. A file may therefore leave sentences out, or
 * have its documents in another order.
 */
export function lineUp(
  sentences: readonly TokenSentence[],
  gold: readonly AnnotatedSentence[],
  source: string,
): Map<string, AnnotatedInstance[]> {
  const texts = gold.map(({ text }) => new SpeltText(text));
  const bySpelling = new Map<string, number[]>();
  for (const [place, { spelling }] of texts.entries())
    if (!bySpelling.get(spelling)?.push(place)) bySpelling.set(spelling, [place]);

  const found = new Map<string, AnnotatedInstance[]>();
  let previous = { place: -1, number: -1 };
  for (const { line, number, tokens, frames } of sentences) {
    if (tokens.length === 0) continue;
    const spellings = tokens.map((token) => (token === null ? null : spellingOf(token)));
    const locate = (place: number, spareWords = 0): Offsets[] | undefined =>
      gold[place] && !found.has(gold[place].id) ? texts[place]!.locate(spellings, spareWords) : undefined;
    const search = (): number | undefined => {
      const candidates = spellings.includes(null)
        ? [...gold.keys()]
        : (bySpelling.get(spellings.join("")) ?? []);
      const inTurn = [
        ...candidates.filter((other) => other > previous.place),
        ...candidates.filter((other) => other <= previous.place),
      ];
      return (
        inTurn.find((other) => gold[other]!.frames.length > 0 && locate(other)) ??
        inTurn.find((other) => locate(other))
      );
    };
    const expected = previous.place + number - previous.number;
    const place = locate(expected) ? expected : (search() ?? expected);
    const places =
      locate(place) ?? (spellings.filter(Boolean).length >= SURE_WORDS ? locate(place, 1) : undefined);
    if (!places) {
      throw new FramespanError(
        "INVALID_INPUT",
        `The sentence at line ${line} of ${source}, ${quoted(tokens.map((token) => token ?? "UNK").join(" "))}, is not in the gold data, or not so often. Is --split right, and was the parser given one gold sentence a line?`,
      );
    }
    found.set(
      gold[place]!.id,
      frames.map((instance) => inText(instance, places)),
    );
    previous = { place, number };
  }
  return found;
}

function inText(instance: AnnotatedInstance, tokens: readonly Offsets[]): AnnotatedInstance {
  const convert = (spans: readonly Offsets[]): Offsets[] =>
    spans.map(({ start, end }) => ({ start: tokens[start]!.start, end: tokens[end - 1]!.end }));
  return {
    ...instance,
    target: convert(instance.target),
    arguments: instance.arguments.map((argument) => ({ ...argument, spans: convert(argument.spans) })),
  };
}
