import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { wordsOf } from "../text/span.js";
import type { Predictions } from "./report.js";
import { byTarget, keyOf } from "./semeval.js";
import { share } from "./tally.js";

const LONG_ARGUMENT_WORDS = 10;

/** The share of gold arguments that are found exactly, in all and for the kinds that tend to be hard. */
export function argumentRecallByKind(
  gold: readonly AnnotatedSentence[],
  predictions: Predictions,
  lexicon: Lexicon,
): { kind: string; count: number; recall: number }[] {
  const all = gold.flatMap(({ id, text, frames }) => {
    const guesses = byTarget(text, predictions.get(id) ?? []);
    return [...byTarget(text, frames)].flatMap(([target, truth]) =>
      truth.arguments.map(({ role, spans }) => ({
        isFound: guesses
          .get(target)
          ?.arguments.some((guess) => guess.role === role && keyOf(guess.spans) === keyOf(spans)),
        isCore: lexicon.role(truth.frame, role)?.coreType === "Core",
        words: wordsOf(text, spans).length,
        pieces: spans.length,
      })),
    );
  });
  const kinds = {
    "all arguments": all,
    "those of roles that are not core": all.filter(({ isCore }) => !isCore),
    [`those of over ${LONG_ARGUMENT_WORDS} words`]: all.filter(({ words }) => words > LONG_ARGUMENT_WORDS),
    "those in several pieces": all.filter(({ pieces }) => pieces > 1),
  };
  return Object.entries(kinds).map(([kind, some]) => ({
    kind,
    count: some.length,
    recall: share(some.filter(({ isFound }) => isFound).length, some.length),
  }));
}
