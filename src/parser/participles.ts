import { basesOf } from "../lexicon/inflect.js";
import type { Roleset } from "../lexicon/rolesets.js";
import type { Token } from "./document.js";

/**
 * The lemma of a predicate's word. The tagger often takes a past participle for an adjective, as in "he is involved".
 * Where the word is a predicate all the same, its lemma is the verb.
 */
export function lemmaAsPredicate({ text, tag, lemma }: Token, { aliases }: Roleset): string {
  if (tag !== "ADJ" || !/ed$/i.test(text)) return lemma;
  return basesOf(text.toLowerCase(), "v").find((base) => aliases.includes(`${base}.v`)) ?? lemma;
}
