// Format 1 did not store the tokens, targets or sentence mode that came with a text, but its content hash covers them.
// So they are guessed from the stored parse, and the hash tells which guess is right.
import type { Offsets } from "../../text/span.js";
import { contentHashOf, type Given } from "../write/entry.js";

export interface HashedText {
  text: string;
  content_hash: string;
}

/** What is left of a parse. A part is undefined if its table is damaged. */
export interface StoredParse {
  sentenceCount: number;
  tokens: Offsets[] | undefined;
  instances: { spans: Offsets[]; frame: string; confidence: number }[] | undefined;
}

const MODES = ["find", "given"] as const;

/** Bounds the search for half a character, in code units hashed. */
const SEARCH_BUDGET = 50_000_000;

/** The sentence mode of a text that came with neither tokens nor targets. Undefined for any other. */
export function plainGiven({ text, content_hash }: HashedText): Given | undefined {
  for (const original of originalsOf(text)) {
    const sentences = MODES.find((mode) => contentHashOf(original, { sentences: mode }) === content_hash);
    if (sentences) return { sentences };
  }
  return undefined;
}

/** The store has U+FFFD where a text had half a surrogate pair, as one cut short in an emoji does. The hash is of the half. */
function* originalsOf(text: string): Generator<string> {
  yield text;
  if (!text.includes("\uFFFD")) return;
  const [first, count, firstOfEmoji] = [0xd800, 0x800, 0x3c];
  for (let step = 0; step < count && step * text.length < SEARCH_BUDGET; step++)
    yield text.replaceAll("\uFFFD", String.fromCharCode(first + ((firstOfEmoji + step) % count)));
}

/**
 * What came with a text that was not plain. No guess has the right hash if targets were given out of order, say.
 * Then the stored tokens and targets are all kept, which loses nothing that was given.
 */
export function givenInParse(
  { text, content_hash }: HashedText,
  { sentenceCount, tokens, instances }: StoredParse,
): { given: Given; isExact: boolean } {
  // A given frame has a confidence of 1, and a target without one may have had `frame: null`.
  const targetsWith = (none: null | undefined, keepsFrames: boolean): Given["targets"] =>
    instances?.map(({ spans, frame, confidence }) => ({
      spans,
      frame: keepsFrames && confidence === 1 ? frame : none,
    }));
  const framed = targetsWith(undefined, true);
  const targetGuesses = [
    undefined,
    framed,
    targetsWith(null, true),
    targetsWith(undefined, false),
    targetsWith(null, false),
  ];
  const given = targetGuesses
    .flatMap((targets) => [undefined, tokens].map((tokens) => ({ tokens, targets })))
    .flatMap((guess) => MODES.map((sentences) => ({ ...guess, sentences })))
    .find((guess) => contentHashOf(text, guess) === content_hash);
  return {
    given: given ?? { tokens, targets: framed, sentences: sentenceCount === 1 ? "given" : "find" },
    isExact: given !== undefined,
  };
}
