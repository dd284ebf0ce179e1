import type { LemmaRule } from "../../lexicon/lemma-rules.js";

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
