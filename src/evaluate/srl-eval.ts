import type { AnnotatedInstance, AnnotatedSentence } from "../corpora/annotation.js";
import { byPosition, type Offsets } from "../text/span.js";
import type { Predictions } from "./report.js";
import { keyOf } from "./semeval.js";
import { type Points, type Scores, scoresOf, sum } from "./tally.js";

/**
 * The points of one sentence by the rules of CoNLL-2005's srl-eval. An argument is right if its label and all
 * its pieces are. The roleset and the predicate's own phrase do not count, nor does a predicate that gold lacks.
 */
export function srlPoints(
  gold: readonly AnnotatedInstance[],
  predicted: readonly AnnotatedInstance[],
): Points {
  const guesses = new Map(predicted.map((instance) => [keyOf(instance.target), instance]));
  return sum(
    gold.map((instance) => {
      const truth = argumentsOf(instance);
      const guess = argumentsOf(guesses.get(keyOf(instance.target)));
      const matched = [...guess].filter((argument) => truth.has(argument)).length;
      return { matched, predicted: guess.size, gold: truth.size };
    }),
  );
}

/** The points of each sentence that has a predicate. */
export function pointsOfPropositions(gold: readonly AnnotatedSentence[], predictions: Predictions): Points[] {
  return gold.flatMap(({ id, frames }) =>
    frames.length > 0 ? srlPoints(frames, predictions.get(id) ?? []) : [],
  );
}

/**
 * The scores of PropBank predictions. Unlike FrameNet's scorer, it counts what is predicted in a sentence
 * that has no gold arguments.
 */
export function scoresOfPropositions(gold: readonly AnnotatedSentence[], predictions: Predictions): Scores {
  const points = pointsOfPropositions(gold, predictions);
  return { ...scoresOf([sum(points)]), sentences: points.length };
}

/**
 * Groups an instance's spans into arguments, as srl-eval does. A `C-` span continues the last argument of its
 * label, or starts one if there is none. An `R-` span is an argument of its own, as is a label that comes
 * again.
 */
function argumentsOf(instance: AnnotatedInstance | undefined): Set<string> {
  const phrases = (instance?.arguments ?? [])
    .flatMap(({ role, spans }) => spans.map(({ start, end }) => ({ role, start, end })))
    .sort(byPosition);
  const found: { label: string; pieces: Offsets[] }[] = [];
  for (const phrase of phrases) {
    const label = phrase.role.replace(/^C-/, "");
    const begun = label === phrase.role ? undefined : found.findLast((other) => other.label === label);
    if (begun) begun.pieces.push(phrase);
    else found.push({ label, pieces: [phrase] });
  }
  return new Set(found.flatMap(({ label, pieces }) => (label === "V" ? [] : `${label} ${keyOf(pieces)}`)));
}
