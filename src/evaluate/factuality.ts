import type { FactualityJudgement } from "../corpora/factuality.js";
import type { ConlluSentence } from "../corpora/treebank.js";
import { FramespanError } from "../errors.js";
import type { Parser } from "../host/parser.js";
import { parseAll } from "./predict.js";
import { recordOfWords } from "./syntax.js";
import { share } from "./tally.js";

export interface FactualityReport {
  /** The verbs with at least two answers, all the same. */
  verbs: number;
  /** The share of them whose `happened` is on the right side of 0.5. A verb that is no predicate is wrong. */
  accuracy: number;
  /** The accuracy of saying that everything happened. */
  alwaysYes: number;
}

/** Parses the judged sentences of a treebank from their gold tokens, and scores `happened`. */
export async function scoreFactuality(
  parser: Parser,
  treebank: readonly ConlluSentence[],
  judgements: ReadonlyMap<string | undefined, FactualityJudgement[]>,
): Promise<FactualityReport> {
  const judged = treebank.filter(({ id }) => judgements.has(id));
  const documents = await parseAll(
    parser,
    judged.map(({ words }) => recordOfWords(words)),
  );
  const verbs = judged.flatMap(({ id }, index) => {
    const { tokens, predicates } = documents[index]!.sentences[0]!;
    return judgements.get(id)!.flatMap(({ token, answers: [first, ...others] }) => {
      if (others.length === 0 || others.some(({ happened }) => happened !== first!.happened)) return [];
      const guess =
        predicates.find(({ target }) => target[0]!.start === tokens[token]?.start)?.happened ?? null;
      return { truth: first!.happened, isRight: guess !== null && guess >= 0.5 === first!.happened };
    });
  });
  if (verbs.length === 0)
    throw new FramespanError("INVALID_INPUT", "No verb of the treebank has factuality answers that agree.");
  return {
    verbs: verbs.length,
    accuracy: share(verbs.filter(({ isRight }) => isRight).length, verbs.length),
    alwaysYes: share(verbs.filter(({ truth }) => truth).length, verbs.length),
  };
}
