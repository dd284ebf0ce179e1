import type { LemmaRule } from "../../lexicon/lemma-rules.js";
import { plainForm } from "../../text/plain-form.js";

/** The labels of the syntax heads, in the order of their scores. A bundle stores them as JSON. */
export interface SyntaxLabels {
  tags: string[];
  relations: string[];
  lemmaRules: LemmaRule[];
  /**
   * Pairs of a `lemmaKey` and its lemma. They override the predicted rule, since the network learns irregular
   * words slowly.
   */
  lemmas: [string, string][];
}

export function lemmaKey(form: string, tag: string): string {
  return `${tag} ${plainForm(form)}`;
}
