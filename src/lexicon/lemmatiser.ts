import { plainForm } from "../text/plain-form.js";
import { basesOf } from "./inflect.js";
import { irregularLemma } from "./irregular-forms.js";
import { applyLemmaRule, type LemmaRule } from "./lemma-rules.js";
import type { Lexicon } from "./lexicon.js";
import { splitPrefix } from "./prefixed-words.js";

/** The Universal Dependencies tags of the words that inflect, with the lexicon's letter for each. */
const INFLECTING_TAGS = new Map([
  ["VERB", "v"],
  ["NOUN", "n"],
  ["PROPN", "n"],
  ["ADJ", "a"],
  ["ADV", "a"],
]);

/** Closed classes, whose lemmas no rule of spelling gives: "n't" is "not", and "them" is "they". */
const FUNCTION_TAGS = new Set(["AUX", "PRON", "DET", "PART"]);

/** Where no known word fits, these endings are likelier than what is left without their last letter. */
const LIKELY_ENDING = /([^aeiou]y|[^aeiou](i[sz]|at)e|[cv]e)$/;

/** The key of a form under a tag, in the table of lemmas that a bundle stores. */
export function lemmaKey(form: string, tag: string): string {
  return `${tag} ${plainForm(form)}`;
}

/**
 * Chooses lemmas. Irregular words come from a table. For any other, a network's scores for the rules say whether
 * it is inflected, and its lemma must then be one that inflects back into it, and a real word if any fits.
 */
export class Lemmatiser {
  readonly #table: Map<string, string>;
  /** Lemmas with their part of speech, as in `factory.n`. */
  readonly #lexemes = new Set<string>();

  /**
   * @param settled Pairs of a `lemmaKey` and its lemma.
   * @param isWord Whether some letters are a word in any inflection. It decides where the lexicon has no lemma.
   */
  constructor(
    private readonly rules: readonly LemmaRule[],
    settled: readonly (readonly [string, string])[],
    { inventory, rolesets }: Lexicon,
    private readonly isWord: (letters: string) => boolean,
  ) {
    this.#table = new Map(settled);
    for (const { lexemes } of inventory.units)
      for (const { lemma, partOfSpeech } of lexemes) this.#lexemes.add(`${lemma}.${partOfSpeech}`);
    for (const { aliases } of rolesets)
      for (const alias of aliases) this.#lexemes.add(alias.replace(/_.*(?=\.)/, ""));
    for (const [key, lemma] of settled)
      this.#lexemes.add(`${lemma}.${INFLECTING_TAGS.get(key.split(" ")[0]!)}`);
  }

  /** @param scores One for each rule. */
  lemmaOf(form: string, tag: string, scores: Float32Array): string {
    const settled = this.#table.get(lemmaKey(form, tag));
    if (settled !== undefined) return settled;
    const { prefix, base } = splitPrefix(form);
    if (prefix) return (tag === "PROPN" ? prefix : prefix.toLowerCase()) + this.lemmaOf(base, tag, scores);
    const plain = plainForm(form);
    const partOfSpeech = INFLECTING_TAGS.get(tag);
    const isListed = (lemma: string): boolean => this.#lexemes.has(`${lemma}.${partOfSpeech}`);
    const irregular = partOfSpeech && tag !== "PROPN" ? irregularLemma(plain, partOfSpeech) : undefined;
    // "Overtook" is "overtake", but "relent" is not "relend".
    if (irregular && (isListed(irregular) || !isListed(plain))) return irregular;

    const bases = partOfSpeech ? basesOf(plain, partOfSpeech) : [];
    const isFitting = (lemma: string): boolean => {
      const own = plainForm(lemma);
      return own === plain || bases.includes(own) || (FUNCTION_TAGS.has(tag) && this.isWord(own));
    };
    const choice = this.#bestByRule(form, scores, isFitting) ?? form;
    if (bases.length === 0 || tag === "PROPN") return choice;

    // The network may miss the inflection of a rare word. Adjectives such as "former" only look inflected.
    const looksInflected =
      tag === "VERB"
        ? /.{3}(ed|ing)$/.test(plain) || bases.some(isListed)
        : tag === "NOUN" && bases.some(isListed);
    const isMissed = looksInflected && !isListed(plain) && !/(ic|s)s$/.test(plain);
    if (plainForm(choice) === plain && !isMissed) return choice;
    const tiers = [
      bases.filter(isListed),
      bases.filter(this.isWord),
      bases.filter((base) => LIKELY_ENDING.test(base)),
      bases,
    ];
    const real = tiers.find((tier) => tier.length > 0)!;
    if (real.includes(plainForm(choice))) return choice;
    return this.#bestByRule(form, scores, (lemma) => real.includes(lemma)) ?? real[0]!;
  }

  /** The lemma of the best-scoring rule among those whose lemma is accepted. */
  #bestByRule(form: string, scores: Float32Array, accepts: (lemma: string) => boolean): string | undefined {
    const untried = scores.slice();
    for (let tries = 0; tries < untried.length; tries++) {
      let best = 0;
      for (let rule = 1; rule < untried.length; rule++) if (untried[rule]! > untried[best]!) best = rule;
      const lemma = applyLemmaRule(this.rules[best]!, form);
      if (lemma !== undefined && accepts(lemma)) return lemma;
      untried[best] = Number.NEGATIVE_INFINITY;
    }
    return undefined;
  }
}
