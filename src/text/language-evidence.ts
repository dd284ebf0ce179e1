import { isAddress } from "./addresses.js";
import { LANGUAGES_OF } from "./foreign-words.js";
import { IS } from "./markup.js";
import { hasCapital } from "./patterns.js";
import type { Span } from "./span.js";
import { FUNCTION_WORDS, type IsWord } from "./word-lists.js";

/** Letters and endings that English words seldom have. */
const FOREIGN_SPELLING =
  /[^a-z']|.{3}[aiou]$|aa|ii|uu|kk|ij|cz|sz|tz|sch[^eo]|j[^aeiou]|[^aeiouz]z|[^aeiou]v[^aeiouy]|(?:ung|cht|lich|chen|nya|kan|ez|os|ais|ait)$/;
const WORD = /\p{L}[\p{L}\p{M}]{0,40}(?:['’](?=\p{L}{3}))?/gu;
const OTHER_SCRIPT = /^(?![\p{Script=Latin}\p{Script=Common}])/u;

/** Endings and letters that few other languages have. */
const ENGLISH_SPELLING = /.{3}(?:ed|ing|ly)$|ght|th|wh|ow|[aeo]y$/;

/** What English takes from other languages: set phrases, words that keep their accents, and the particles of names. */
const BORROWED = new RegExp(
  [
    "de (?:facto|jure|novo)|per (?:se|capita|annum|diem)|ad (?:hoc|hominem|litem)|et (?:al|cetera|seq)|vice versa",
    "in (?:vitro|vivo|situ|camera)|a (?:priori|posteriori)|ex (?:ante|post|parte|officio)|pro (?:rata|bono|forma)",
    "quid pro quo|status quo|bona fide|prima facie|inter alia|en (?:route|suite|masse)|[aà] la (?:carte|mode)",
    "al (?:dente|fresco)|déjà vu|(?:café|résumé|fiancée?|cliché|naïve|façade|décor|entrée|crêpe|crème|brûlée|jalapeño|sauté)s?",
    String.raw`(?<=\p{Lu}\p{Ll}{1,20} )(?:d[aeiou]|del|v[ao]n|al|el|y)(?: (?:l[ae]|l[ao]s|de[nr]))?(?= \p{Lu})`,
  ]
    .map((words) => String.raw`(?<!\p{L})(?:${words})(?!\p{L})`)
    .join("|"),
  "gu",
);

/**
 * The words of a sentence as they were written, since its tokens are cut by the rules of English. A parenthesis
 * within it is left out, as it may give a name in its own language.
 */
export function wordsIn(tokens: readonly Span[]): string[] {
  let prose = "";
  for (const [index, { start, text }] of tokens.entries()) {
    const isCode = text.length > 2 && (isAddress(text) || IS.tag.test(text) || /^[#&\\{]|[\d_]/.test(text));
    prose += (tokens[index - 1]?.end === start ? "" : " ") + (isCode ? " " : text);
  }
  const plain = prose
    .normalize()
    .replace(/(?<=\p{L} )\((?:[^()]|\([^()]{0,40}\)){0,200}\)/gu, "")
    .replace(BORROWED, "")
    .replace(/n['’]t\b/g, " not")
    .replace(/['’](?:s|d|m|re|ve|ll)\b/g, "");
  return plain.match(WORD) ?? [];
}

/**
 * Weighs words for English, and for the likeliest other language. A word that only one of them could have weighs 1,
 * and weaker signs a half or a quarter. A word with a capital may be a name, which says little.
 */
export function evidenceIn(words: readonly string[], isWord: IsWord): { foreign: number; english: number } {
  const isShouted = !words.some((word) => /\p{Ll}/u.test(word));
  /** The weight of each language's common words. */
  const weights = new Map<string, number>();
  /** The languages that have a common word here which English lacks. */
  const shown = new Set<string>();
  const shared: string[] = [];
  const seen = new Set<string>();
  let [english, letters, endings, unknown] = [0, 0, 0, 0];
  for (const [index, written] of words.entries()) {
    const word = written.toLowerCase().replace("’", "'");
    const mayBeName = index > 0 && !isShouted && hasCapital(written);
    const languages = LANGUAGES_OF.get(word);
    if (OTHER_SCRIPT.test(word)) {
      // A lone Greek letter is a symbol, and a run of Chinese or Thai holds several words.
      if (/^\p{Lo}/u.test(word)) letters += Math.max(1, word.length / 2);
      else if (!/^\p{Script=Greek}$/u.test(word)) letters++;
    } else if (languages && !mayBeName) {
      const isEnglishToo = FUNCTION_WORDS.has(word) || /^(?:[a-z]|um|er)$/.test(word) || isWord(word);
      const weight = (isEnglishToo ? 0.5 : 1) / (seen.has(word) ? 2 : 1);
      for (const language of languages) {
        weights.set(language, (weights.get(language) ?? 0) + weight);
        // The first word has its capital anyway, and so may be a name too: "Dan".
        if (!isEnglishToo && (isShouted || !hasCapital(written))) shown.add(language);
      }
      if (isEnglishToo && word.length > 1) shared.push(word);
      seen.add(word);
    } else if (FUNCTION_WORDS.has(word)) english += mayBeName ? 0.5 : 1;
    else if (word.length < 3) continue;
    else if (isWord(word)) english += mayBeName ? 0.25 : ENGLISH_SPELLING.test(word) ? 1 : 0.5;
    else if (mayBeName) continue;
    else if (/[^a-z']/.test(word) && !hasCapital(written)) letters++;
    else if (FOREIGN_SPELLING.test(word)) endings += 0.5;
    else if (!hasCapital(written) && !ENGLISH_SPELLING.test(word)) unknown += 0.25;
  }
  // Words that English has too count for a language only if something else points away from English.
  const [language = "", weight = 0] =
    [...weights]
      .filter(([name]) => shown.has(name) || letters > 1)
      .sort((left, right) => right[1] - left[1])[0] ?? [];
  english += shared.filter((word) => !LANGUAGES_OF.get(word)!.includes(language)).length;
  // English borrows words such as "pasta" and "cicada" freely, so with nothing else many are needed.
  const isShown = shown.has(language) || letters > 0;
  return { foreign: weight + letters + (isShown ? endings + unknown : endings / 2), english };
}
