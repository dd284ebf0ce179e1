import type { Span } from "../span.js";
import type { IsWord } from "../word-lists.js";

/** A place between two tokens, at which a sentence may end. */
export interface Gap {
  text: string;
  /** The sentence so far. */
  tokens: readonly Span[];
  /** The place of its last token that is neither white space nor a written line break. */
  last: number;
  /** The token after the gap. */
  next: Span;
  isWord: IsWord;
}
