import { LANGUAGES_OF } from "./foreign-words.js";
import { evidenceIn, wordsIn } from "./language-evidence.js";
import type { Span } from "./span.js";
import { FUNCTION_WORDS, type IsWord } from "./word-lists.js";

/** A sentence is plainly foreign if its words give this much evidence, and `MIN_RATIO` times that for English. */
const MIN_EVIDENCE = 2.5;
const MIN_RATIO = 2.5;
/** The least evidence for each word, so that a few foreign words in a long list do not add up. */
const MIN_DENSITY = 0.2;

/** The most doubtful sentences that wait for a plain one to say what their passage is in. */
const MAX_WAITING = 8;

type Verdict = "english" | "foreign" | "doubtful";

export interface SentenceInLanguage {
  tokens: Span[];
  /** False only if the sentence is plainly in another language. */
  english: boolean;
}

/**
 * Says of each sentence whether it is English. One that is too short to show is taken as English, unless it stands
 * beside a plainly foreign one and has little in it that looks English.
 */
export function* withLanguages(sentences: Iterable<Span[]>, isWord: IsWord): Generator<SentenceInLanguage> {
  const waiting: Span[][] = [];
  let isInForeignPassage = false;
  for (const tokens of sentences) {
    const verdict = verdictOn(tokens, isWord, isInForeignPassage);
    waiting.push(tokens);
    if (verdict !== "doubtful") isInForeignPassage = verdict === "foreign";
    else if (!isInForeignPassage && waiting.length <= MAX_WAITING) continue;
    for (const own of waiting.splice(0)) yield { tokens: own, english: !isInForeignPassage };
  }
  for (const tokens of waiting) yield { tokens, english: true };
}

function verdictOn(tokens: readonly Span[], isWord: IsWord, isInForeignPassage: boolean): Verdict {
  let sure = 0;
  for (const token of tokens) if (FUNCTION_WORDS.has(token.text) && !LANGUAGES_OF.has(token.text)) sure++;
  // Most English sentences are settled here.
  if (sure * 6 >= tokens.length || (sure > 1 && sure * 10 >= tokens.length)) return "english";

  const words = wordsIn(tokens);
  // The lexicon is asked last, since its words take some time to gather.
  const rough = evidenceIn(words, () => false);
  if (!isInForeignPassage && rough.foreign <= rough.english) return "english";
  const { foreign, english } = evidenceIn(words, isWord);
  if (foreign < Math.min(MIN_RATIO * english, english + 1.5)) return "english";
  const isPlain = foreign >= Math.max(MIN_EVIDENCE, MIN_RATIO * english, MIN_DENSITY * words.length);
  return isPlain ? "foreign" : "doubtful";
}
