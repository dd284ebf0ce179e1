import type { AnnotatedInstance } from "../../corpora/annotation.js";

/** A sentence as another parser writes it: with no id and no text, and with offsets that count tokens. */
export interface TokenSentence {
  /** Where it begins in its file. */
  line: number;
  /** Its place in that parser's input, from 0. */
  number: number;
  /** Null stands for a word that the parser did not know, and did not keep. */
  tokens: (string | null)[];
  frames: AnnotatedInstance[];
}
