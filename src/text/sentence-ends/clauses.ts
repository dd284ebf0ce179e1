// Guesses, with no parser, at whether words begin or complete a clause. They decide where punctuation does not.
import { hasCapital, list, matchesAt } from "../patterns.js";
import { AUXILIARIES, DETERMINERS, FUNCTION_WORDS, OPENERS, PREPOSITIONS } from "../word-lists.js";
import type { Gap } from "./gap.js";

const IRREGULAR_PASTS = new Set(
  list(`ate became began bought broke brought built came caught chose cut drew drove fell felt flew fought found gave
    got grew heard held hit kept knew led left lost made meant met paid put quit ran rang read rose said sang sat saw
    sent set shot shut slept sold sought spent spoke stood struck swam took told thought threw went woke won wore wrote`),
);

/** Words for an office, which follow the name of a company as part of one phrase. */
const OFFICES =
  /^(?:Chief|Chair\w*|President|Vice|Director|Managing|Executive|Senior|General|Founder|C[A-Z]O|Class|Series)$/;
const TIMES =
  /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Eastern|Central|Pacific|Mountain|[A-Z]{1,3}T|UTC)$/;

const NATIONALITY =
  /^(?:\p{Lu}\p{Ll}{2,12}(?:ish|ese|ian|ican|pean)|French|German|Dutch|Swiss|Greek|Thai|Irish)$/u;
const COMMON_ENDING = /.{3}(?:ed|ous|ful|less|[ai]ble|ive|ical|ally|ists?|tions?|ments?|ness|ity|ies|some)$/;

const OPENING_MARKS = /(?:[\s"'“‘«([*_`¿¡]|-L[RSC]B-|&quot;|<[a-z]{1,6}(?: [^<>]{0,200})?>){0,8}/y;
/** A word, with the stop of an initial, a title or a company's suffix. */
const WORD =
  /([\p{L}\p{N}][\p{L}\p{N}&-]{0,30})(?:(?<=(?<!\p{L})(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Inc|Corp|Co|Ltd|Bros|Jr|Sr))\.)?\s{0,2}/uy;

/** The words that follow a gap, less any opening marks, up to the next punctuation. */
export function wordsAhead({ text, next }: Gap): string[] {
  const words: string[] = [];
  let at = next.start + matchesAt(OPENING_MARKS, text, next.start)![0].length;
  while (words.length < 6) {
    const word = matchesAt(WORD, text, at);
    if (!word) break;
    words.push(word[1]!);
    at += word[0].length;
  }
  return words;
}

/** Whether a word has a capital that only the start of a sentence explains. "I" always has one. */
export function isOpener(word: string): boolean {
  return /^\p{Lu}\p{Ll}*$/u.test(word) && word !== "I" && OPENERS.has(word.toLowerCase());
}

/** Whether a word with a capital is a common word, and no name. The lexicon lacks many, so endings count too. */
export function isCommon(word: string, { isWord }: Gap): boolean {
  if (!/^\p{Lu}\p{Ll}+$/u.test(word) || NATIONALITY.test(word)) return false;
  return COMMON_ENDING.test(word) || isWord(word.toLowerCase());
}

/** Whether a word is an auxiliary, or looks like a verb in the past tense. */
export function isSureVerb(word: string): boolean {
  return AUXILIARIES.has(word) || IRREGULAR_PASTS.has(word) || /^\p{Ll}{2,30}ed$/u.test(word);
}

function looksFinite(word: string): boolean {
  return isSureVerb(word) || (/^\p{Ll}{2,30}[^su]s$/u.test(word) && !FUNCTION_WORDS.has(word));
}

/** Whether some words begin as a sentence does: with an opener, a common word, or a name and its verb. */
export function opensClause(words: readonly string[], gap: Gap): boolean {
  const [first = "", second = ""] = words;
  if (!hasCapital(first) || OFFICES.test(first) || TIMES.test(first)) return false;
  if (first === "I" || isOpener(first)) return true;
  if (/^\p{Ll}/u.test(second) && isCommon(first, gap)) return true;
  // "Danish engineers" has no verb.
  if (NATIONALITY.test(first)) return words.some(isSureVerb);
  const verb = words.find(
    (word) => !hasCapital(word) && !/^(?:also|never|then|later|now|still|just|\p{Ll}+ly)$/u.test(word),
  );
  return verb !== undefined && (looksFinite(verb) || AUXILIARIES.has(verb.replace(/n$/, "")));
}

/** Whether a single common word makes the next sentence, as "Thanks" may. */
export function isAlone(words: readonly string[], gap: Gap): boolean {
  return words.length === 1 && isCommon(words[0]!, gap);
}

/** Whether the last clause before a token has had its verb, so that the sentence could end there. */
export function hasVerbBefore({ tokens }: Gap, end: number): boolean {
  for (let index = end - 1; index > Math.max(0, end - 40); index--) {
    const { text } = tokens[index]!;
    if (/^(?:said|says|that|after|before|when|while|if|because|whether|but|;)$/.test(text)) return false;
    const before = tokens[index - 1]!.text.toLowerCase();
    if (looksFinite(text) && !DETERMINERS.has(before) && !PREPOSITIONS.has(before)) return true;
    if (/^(?:i|we|they|you)$/.test(before)) return true;
  }
  return false;
}
