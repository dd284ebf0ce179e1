/** What a treebank, or the parser, says of one token. */
export interface TokenSyntax {
  lemma: string;
  /** A Universal Dependencies part of speech, such as `NOUN`. */
  tag: string;
  /** The place of the token's head among the tokens of its sentence, from 0. It is null for the root. */
  head: number | null;
  /** The Universal Dependencies relation to the head, such as `nsubj`. */
  relation: string;
}
