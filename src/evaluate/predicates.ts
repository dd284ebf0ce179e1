import type { AnnotatedInstance } from "../corpora/annotation.js";
import type { TokenisedSentence } from "../corpora/propbank/splits.js";
import type { Parser } from "../host/parser.js";
import { AUXILIARY_ROLESETS } from "../lexicon/rolesets.js";
import type { Predicate } from "../parser/document.js";
import type { Verdict } from "./calibration.js";
import { parseAll } from "./predict.js";
import { srlPoints } from "./srl-eval.js";
import { type Points, type Rates, ratesOf, share, sum } from "./tally.js";

export interface PredicateScores {
  /** Which words are predicates. */
  predicates: Rates;
  /** The share of the gold predicates that are found with their roleset. */
  rolesetAccuracy: number;
  /** As srl-eval. A missed predicate loses its arguments, and those of a spurious one are all wrong. */
  arguments: Rates;
}

export interface PredicateReport {
  verbs: PredicateScores;
  nouns: PredicateScores;
  verdicts: Record<"predicates" | "arguments", Verdict[]>;
}

/** A word that is a predicate in the gold data, in the parse, or in both. */
interface Pair {
  tag: string;
  truth: AnnotatedInstance | undefined;
  guess: Predicate | undefined;
}

/**
 * Parses sentences from their tokens alone, and scores their predicates. The gold Penn Treebank tag says whether
 * a word counts among verbs or nouns. Auxiliaries and adjectives are left out.
 */
export async function scorePredicates(
  parser: Parser,
  gold: readonly TokenisedSentence[],
): Promise<PredicateReport> {
  const documents = await parseAll(
    parser,
    gold.map(({ id, text, tokens }) => ({ id, text, tokens, targets: [] })),
  );
  const pairs = gold.flatMap(({ tokens, tags, frames }, index) =>
    tokens.flatMap(({ start }, token): Pair | [] => {
      const truth = frames.find(
        ({ frame, target }) => target[0]!.start === start && !AUXILIARY_ROLESETS.has(frame),
      );
      const guess = documents[index]!.sentences[0]!.predicates.find(
        ({ target }) => target[0]!.start === start,
      );
      return truth || guess ? { tag: tags[token]!, truth, guess } : [];
    }),
  );
  const [verbs, nouns] = ["V", "N"].map((letter) => pairs.filter(({ tag }) => tag.startsWith(letter))) as [
    Pair[],
    Pair[],
  ];
  return { verbs: scoresOf(verbs), nouns: scoresOf(nouns), verdicts: verdictsOf([...verbs, ...nouns]) };
}

function scoresOf(pairs: readonly Pair[]): PredicateScores {
  const count = (holds: (pair: Pair) => unknown): number => pairs.filter(holds).length;
  const gold = count(({ truth }) => truth);
  return {
    predicates: ratesOf({
      matched: count(({ truth, guess }) => truth && guess),
      predicted: count(({ guess }) => guess),
      gold,
    }),
    rolesetAccuracy: share(count(hasRightRoleset), gold),
    arguments: ratesOf(sum(pairs.map(({ truth, guess }) => argumentPoints(truth, guess?.arguments ?? [])))),
  };
}

function hasRightRoleset({ truth, guess }: Pair): boolean {
  return truth !== undefined && truth.frame === guess?.roleset;
}

function argumentPoints(truth: AnnotatedInstance | undefined, found: Predicate["arguments"]): Points {
  const instance = truth ?? { frame: "", target: [], arguments: [] };
  const pieces = found.flatMap(({ role, spans }) =>
    spans.map((span, place) => ({ role: place === 0 ? role : `C-${role}`, spans: [span] })),
  );
  return srlPoints([instance], [{ ...instance, arguments: pieces }]);
}

/** As for frames, an argument is judged only under a right roleset. */
function verdictsOf(pairs: readonly Pair[]): PredicateReport["verdicts"] {
  return {
    predicates: pairs.flatMap((pair) =>
      pair.guess ? { confidence: pair.guess.confidence, isRight: hasRightRoleset(pair) } : [],
    ),
    arguments: pairs.filter(hasRightRoleset).flatMap(({ truth, guess }) =>
      guess!.arguments.map((argument) => ({
        confidence: argument.confidence,
        isRight: argumentPoints(truth, [argument]).matched > 0,
      })),
    ),
  };
}
