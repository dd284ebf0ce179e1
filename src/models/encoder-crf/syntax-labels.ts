import type { LemmaRule } from "../../lexicon/lemma-rules.js";
import { plainForm } from "../../text/plain-form.js";

/** What the syntax heads choose among. A bundle stores it as JSON. */
export interface SyntaxLabels {
  tags: string[];
  relations: string[];
  lemmaRules: LemmaRule[];
  /** Pairs of a `lemmaKey` and its lemma. They go before the rules, which are slow to learn irregular words. */
  lemmas: [string, string][];
}

export function lemmaKey(form: string, tag: string): string {
  return `${tag} ${plainForm(form)}`;
}
