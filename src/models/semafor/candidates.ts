import type { Offsets } from "../../text/span.js";
import type { Tree } from "../tree.js";

/**
 * Relations of words that introduce a phrase. Universal Dependencies puts them under the phrase's head, where
 * SEMAFOR's older scheme has them above it.
 */
const INTRODUCES = /^(case|mark|cc|punct)/;

/**
 * Relations that turn a noun or an adjective into a clause. In the older scheme they belong to the copula,
 * which is the head.
 */
const OF_CLAUSE = /^(nsubj|csubj|cop|aux|expl)/;

/** What follows a phrase and is often left out of an argument. */
const TRAILS = /^(punct|conj|appos|parataxis|acl|advcl)/;

/**
 * The spans that may be arguments. As in Das et al. 2014, they are each word, each subtree, and each head
 * with one side of its subtree. To these are added the phrases that are subtrees in their dependency scheme
 * but not in Universal Dependencies: a phrase without its preposition, conjunction or copula, and without the
 * punctuation, clauses or conjuncts that follow it.
 */
export function candidateSpans({ syntax, dependents, subtrees }: Tree): Offsets[] {
  const spans = new Map<number, Offsets>();
  const add = (start: number, end: number): void => {
    spans.set(start * syntax.length + end - 1, { start, end });
  };
  for (const [head, own] of dependents.entries()) {
    const left = own.filter((token) => token < head);
    const right = own.filter((token) => token > head);
    const has = (pattern: RegExp, token: number): boolean => pattern.test(syntax[token]!.relation);
    const starts = [subtrees[head]!.start];
    for (const token of left)
      if (has(INTRODUCES, token) || (has(OF_CLAUSE, token) && syntax[head]!.tag !== "VERB"))
        starts.push(subtrees[token]!.end);
    const ends = [subtrees[head]!.end, head + 1];
    for (const token of right) if (has(TRAILS, token)) ends.push(subtrees[token]!.start);
    add(head, head + 1);
    for (const start of [...starts, head]) for (const end of ends) add(start, end);
  }
  return [...spans.values()];
}
