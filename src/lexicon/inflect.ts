import { irregularForms } from "./irregular-forms.js";

const SWAPS: [RegExp, string][] = [
  [/(?<=.{3})iz(?=e$|ation$|ed$|ing$|er$)/, "is"],
  [/(?<=.{3})is(?=e$|ation$|ed$|ing$|er$)/, "iz"],
  [/(?<=.{3})our$/, "or"],
  [/(?<=.{3})or$/, "our"],
  [/(?<=.{3})ter$/, "tre"],
  [/(?<=.{3})ense$/, "ence"],
];
const PLURALS: [RegExp, string][] = [
  [/man$/, "men"],
  [/(?<=l|i|ea|oa)fe?$/, "ves"],
  [/sis$/, "ses"],
  [/(?<=.{3})um$/, "a"],
];

/** Gives what each fitting rule makes of a word. Few words fit any, so one test for all of them comes first. */
function rewriter(rules: readonly [RegExp, string][]): (word: string) => string[] {
  const fitsAny = new RegExp(rules.map(([pattern]) => pattern.source).join("|"));
  return (word) => (fitsAny.test(word) ? rules.map(([pattern, other]) => word.replace(pattern, other)) : []);
}

/** A lemma as British or American writers spell it. */
const otherSpellings = rewriter(SWAPS);
const otherPlurals = rewriter(PLURALS);

function withS(word: string): string[] {
  if (/(s|x|z|ch|sh)$/.test(word)) return [`${word}es`];
  if (/[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ies`];
  return word.endsWith("o") ? [`${word}s`, `${word}es`] : [`${word}s`];
}

function withVowelSuffix(word: string, suffix: "ed" | "ing" | "er" | "est"): string[] {
  const stem = word.slice(0, -1);
  if (suffix === "ing" && word.endsWith("ie")) return [`${word.slice(0, -2)}ying`];
  if (suffix === "ing" && /(ee|oe|ye|^be)$/.test(word)) return [word + suffix];
  if (word.endsWith("e")) return [stem + suffix];
  if (suffix !== "ing" && /[^aeiou]y$/.test(word)) return [`${stem}i${suffix}`];
  if (word.endsWith("ic")) return [`${word}k${suffix}`];
  if (!/([^aeiou]|qu)[aeiou][^aeiouwxy]$/.test(word)) return [word + suffix];
  // One syllable always doubles its consonant. In a longer word that depends on the stress.
  const doubled = word + word.at(-1) + suffix;
  return /^[^aeiou]*[aeiou][^aeiou]$/.test(word) ? [doubled] : [doubled, word + suffix];
}

function endings(word: string, partOfSpeech: string): string[] {
  switch (partOfSpeech) {
    case "v":
      return withS(word).concat(withVowelSuffix(word, "ed"), withVowelSuffix(word, "ing"));
    case "n":
      return withS(word).concat(otherPlurals(word));
    case "a":
      return [...withVowelSuffix(word, "er"), ...withVowelSuffix(word, "est")];
    default:
      return [];
  }
}

/**
 * Every form that a lemma may take, itself included. The rules overgenerate, which is harmless: a form that
 * no one writes never matches.
 */
export function inflect(lemma: string, partOfSpeech: string): Set<string> {
  const forms = new Set(irregularForms(lemma, partOfSpeech));
  for (const word of [lemma, ...otherSpellings(lemma)]) {
    forms.add(word);
    for (const form of endings(word, partOfSpeech)) forms.add(form);
  }
  return forms;
}

/** What inflection may have taken off the end of a lemma: the "e" of "dancing", the "y" of "factories". */
const LOST_ENDINGS = ["", "e", "y", "ie", "f", "fe", "is", "an", "um"];
/** The most letters that it may have added, as in "stopping". */
const LONGEST_SUFFIX = 4;
const SHORTEST_LEMMA = 2;

/** Every string, word or not, that the rules of spelling inflect into a plain form. The longest stems come first. */
export function basesOf(plain: string, partOfSpeech: string): string[] {
  if (!/(s|ed|ing|er|est|men|a)$/.test(plain)) return [];
  const bases = new Set<string>();
  for (let dropped = 1; dropped <= Math.min(LONGEST_SUFFIX, plain.length - 1); dropped++) {
    for (const ending of LOST_ENDINGS) {
      const base = plain.slice(0, -dropped) + ending;
      if (base !== plain && base.length >= SHORTEST_LEMMA && inflect(base, partOfSpeech).has(plain))
        bases.add(base);
    }
  }
  return [...bases];
}
