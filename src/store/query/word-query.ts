import type { Token } from "../../parser/document.js";
import type { Span } from "../../text/span.js";
import { tokenize } from "../../text/tokenize.js";
import { allOf, type Sql, sql } from "../sql.js";
import { termOf } from "../terms.js";
import { invalidQuestion } from "./arguments.js";

/**
 * Words that a sentence must all have, each by its spelling or its lemma. Words in quotes must stand in a row, and so
 * must the tokens of one word, as those of "don't" do.
 */
export class WordQuery {
  /** The terms of each run of tokens. */
  readonly phrases: string[][];

  constructor(typed: string) {
    const parts = typed.matchAll(/["“]([^"”]*)["”]|[^\s"“”]+/g);
    this.phrases = Array.from(parts, ([part, quoted]) =>
      tokenize(quoted ?? part).map(({ text }) => termOf(text)),
    ).filter((terms) => terms.length > 0);
    if (this.phrases.length === 0) throw invalidQuestion("expected a word to search for");
  }

  /** A condition on a row of `sentences`. */
  get condition(): Sql {
    const pattern = (terms: string[]): string =>
      terms.map((term) => `\\|${term.replace(/[\\^$.*+?()[\]{}]/g, "\\$&")}\\|`).join("[^ ]* [^ ]*");
    return allOf(
      this.phrases.flatMap((terms) => [
        ...terms.map((term) => sql`contains(terms, ${`|${term}|`})`),
        terms.length > 1 && sql`regexp_matches(terms, ${pattern(terms)})`,
      ]),
    );
  }

  /** The tokens that match, in order. */
  matchesIn(tokens: readonly Token[]): Span[] {
    const own = tokens.map(({ text, lemma }) => [termOf(text), termOf(lemma)]);
    const matched = new Set<number>();
    for (const terms of this.phrases) {
      for (const first of tokens.keys()) {
        if (terms.every((term, offset) => own[first + offset]?.includes(term)))
          for (const offset of terms.keys()) matched.add(first + offset);
      }
    }
    return tokens
      .filter((_, place) => matched.has(place))
      .map(({ start, end, text }) => ({ start, end, text }));
  }
}
