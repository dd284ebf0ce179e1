import type { Offsets } from "../../text/span.js";
import type { Tree } from "../tree.js";

/** What Universal Dependencies hangs on a phrase's head from the left, and older schemes put above the phrase. */
const INTRODUCES = /^(case|mark|cc|punct)/;

/** What makes a clause of a noun or an adjective, where older schemes have the copula as the head. */
const OF_CLAUSE = /^(nsubj|csubj|cop|aux|expl)/;

/** What follows a phrase and is often left out of an argument. */
const TRAILS = /^(punct|conj|appos|parataxis|acl|advcl)/;

/**
 * The spans that may be arguments. Das et al. 2014 take each word, each subtree, and each head with one side of its
 * subtree. The rest are the subtrees of their scheme that are none in Universal Dependencies: a phrase without its
 * preposition, conjunction or copula, and without the punctuation, clauses or conjuncts that follow it.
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
