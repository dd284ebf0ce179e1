import type { AnnotatedInstance, AnnotatedSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { calibrationError, type Verdict } from "./calibration.js";
import { byTarget, type Credit, keyOf, type Measure, SemevalScorer } from "./semeval.js";
import { type Scores, scoresOf, share } from "./tally.js";

/** Predicted instances, by the id of their sentence. */
export type Predictions = ReadonlyMap<string, readonly AnnotatedInstance[]>;

export interface Accuracy {
  targets: number;
  accuracy: number;
}

export interface Report extends Record<Credit, Record<Measure, Scores>> {
  targets: Scores;
  /**
   * The share of gold targets that got their frame. A target is ambiguous if its gold lexical unit's name
   * stands in several frames, so `ambiguous` is null for gold data that names no units.
   */
  frameAccuracy: { all: Accuracy; ambiguous: Accuracy | null };
  /** The expected calibration error, or null for predictions that have no confidences. */
  calibrationError: Record<"frames" | "arguments", number | null>;
}

/** A sentence's gold and predicted instances, each by its target. */
export interface PairedSentence {
  text: string;
  truth: Map<string, AnnotatedInstance>;
  guess: Map<string, AnnotatedInstance>;
}

/**
 * Pairs each sentence's gold and predicted instances. A sentence with no annotation is left out, since it may
 * have targets that nobody marked.
 */
export function pairUp(gold: readonly AnnotatedSentence[], predictions: Predictions): PairedSentence[] {
  return gold
    .filter(({ frames }) => frames.length > 0)
    .map(({ id, text, frames }) => ({
      text,
      truth: byTarget(text, frames),
      guess: byTarget(text, predictions.get(id) ?? []),
    }));
}

export function scorePredictions(
  gold: readonly AnnotatedSentence[],
  predictions: Predictions,
  lexicon: Lexicon,
): Report {
  const sentences = pairUp(gold, predictions);
  const scorer = new SemevalScorer(lexicon);
  const scoresWith = (credit: Credit): Report[Credit] => {
    const points = sentences.map(({ truth, guess }) => scorer.points(truth, guess, credit));
    return {
      full: scoresOf(points.map((sentence) => sentence.full)),
      frames: scoresOf(points.map((sentence) => sentence.frames)),
      arguments: scoresOf(points.map((sentence) => sentence.arguments)),
    };
  };
  const verdicts = sentences.flatMap(({ truth, guess }) =>
    Array.from(truth, ([target, { frame, lexicalUnit }]) => ({
      lexicalUnit,
      isRight: guess.get(target)?.frame === frame,
    })),
  );
  const confident = verdictsOf(gold, predictions);
  const errorOf = (some: Verdict[]): number | null => (some.length > 0 ? calibrationError(some) : null);
  const isAmbiguous = ambiguityIn(lexicon);
  const ambiguous = verdicts.filter(({ lexicalUnit }) => lexicalUnit && isAmbiguous(lexicalUnit));
  return {
    targets: scoresOf(
      sentences.map(({ truth, guess }) => ({
        matched: [...guess.keys()].filter((target) => truth.has(target)).length,
        predicted: guess.size,
        gold: truth.size,
      })),
    ),
    frameAccuracy: {
      all: accuracyOf(verdicts),
      ambiguous: ambiguous.length > 0 ? accuracyOf(ambiguous) : null,
    },
    calibrationError: { frames: errorOf(confident.frames), arguments: errorOf(confident.arguments) },
    exact: scoresWith("exact"),
    partial: scoresWith("partial"),
  };
}

/**
 * Marks each prediction that has a confidence as right or wrong. An argument's confidence is conditional on
 * its frame, so it is judged only where the frame is right.
 */
export function verdictsOf(
  gold: readonly AnnotatedSentence[],
  predictions: Predictions,
): Record<"frames" | "arguments", Verdict[]> {
  const verdicts = { frames: [] as Verdict[], arguments: [] as Verdict[] };
  for (const sentence of pairUp(gold, predictions)) {
    for (const [target, guess] of sentence.guess) {
      const truth = sentence.truth.get(target);
      if (guess.confidence !== undefined)
        verdicts.frames.push({ confidence: guess.confidence, isRight: truth?.frame === guess.frame });
      if (truth?.frame !== guess.frame) continue;
      for (const { role, spans, confidence } of guess.arguments) {
        const isRight =
          keyOf(truth.arguments.flatMap((argument) => (argument.role === role ? argument.spans : []))) ===
          keyOf(spans);
        if (confidence !== undefined) verdicts.arguments.push({ confidence, isRight });
      }
    }
  }
  return verdicts;
}

function accuracyOf(verdicts: readonly { isRight: boolean }[]): Accuracy {
  return {
    targets: verdicts.length,
    accuracy: share(verdicts.filter(({ isRight }) => isRight).length, verdicts.length),
  };
}

function ambiguityIn({ inventory }: Lexicon): (lexicalUnit: string) => boolean {
  // "purchase [act].n" is a unit of "purchase.n".
  const bare = (name: string): string => name.replace(/\s*\[.*\]/, "");
  const frames = new Map<string, Set<string>>();
  for (const unit of inventory.units)
    frames.set(bare(unit.name), (frames.get(bare(unit.name)) ?? new Set<string>()).add(unit.frame));
  return (name) => (frames.get(bare(name))?.size ?? 0) > 1;
}
