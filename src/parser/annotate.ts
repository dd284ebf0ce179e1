import type { Lexicon } from "../lexicon/lexicon.js";
import { type Calibration, calibrate } from "../models/calibration.js";
import { grammaticalFeaturesOf } from "../models/grammatical-features.js";
import { Tree } from "../models/tree.js";
import { type Offsets, type Span, spanOf, wordsOf } from "../text/span.js";
import type { AnalysedArgument, AnalysedInstance, Analysis, SentenceJob } from "./analysis.js";
import type { AlternativeFrame, Argument, FrameInstance, Sentence, Token } from "./document.js";
import type { CheckedParseOptions } from "./options.js";
import type { PlannedSentence } from "./plan.js";

/** A sentence before the document stage and the confidence filter, with what it was made from. */
export interface AnnotatedSentence {
  sentence: Sentence;
  job: SentenceJob;
  analysis: Analysis;
}

export interface AnnotationContext {
  text: string;
  lexicon: Lexicon;
  calibration: Calibration;
  options: CheckedParseOptions;
}

/**
 * Turns a worker's analysis into a Sentence: indices become names and spans of the text, and probabilities
 * become calibrated confidences. Nothing is filtered out here.
 */
export function annotate(planned: PlannedSentence, analysis: Analysis, context: AnnotationContext): Sentence {
  const { text, lexicon, calibration, options } = context;
  const { frames, units } = lexicon.inventory;
  const tokens = planned.tokens.map((token, index): Token => ({ ...token, ...analysis.syntax[index]! }));
  const tree = new Tree(tokens);
  const stretch = ({ start, end }: Offsets): Span =>
    spanOf(text, { start: tokens[start]!.start, end: tokens[end - 1]!.end });
  const namesOf = ({
    frame,
    unit,
  }: {
    frame: number;
    unit?: number | undefined;
  }): Omit<AlternativeFrame, "confidence"> => ({
    frame: frames[frame]!.name,
    lexicalUnit: unit === undefined ? null : units[unit]!.name,
  });

  function argumentOf({ role, probability, spans }: AnalysedArgument, frame: number): Argument {
    const { name, coreType } = frames[frame]!.roles[role]!;
    // The head comes from the first span, which usually names the filler, as a noun does before its relative
    // pronoun.
    const { start, end } = spans[0]!;
    const head =
      tokens[tree.contentHeadOf(Array.from({ length: end - start }, (_, offset) => start + offset))]!;
    const confidence = rounded(calibrate(calibration.arguments, probability));
    return {
      role: name,
      coreType,
      confidence,
      spans: spans.map(stretch),
      head: { ...spanOf(text, head), lemma: head.lemma },
    };
  }

  function instanceOf(instance: AnalysedInstance, index: number): FrameInstance {
    const given = planned.job.targets?.[index];
    const line = given ? calibration.givenFrames : calibration.foundFrames;
    const confidence = given?.frame === undefined ? calibrate(line, instance.probability) : 1;
    // Calibration changes the chosen frame's probability, so the alternatives are rescaled to share what is
    // left.
    const scale = (1 - confidence) / Math.max(1 - instance.probability, Number.EPSILON);
    const alternatives = instance.alternatives.map((other) => ({
      ...namesOf(other),
      confidence: rounded(Math.min(1 - confidence, other.probability * scale)),
    }));
    const target =
      planned.givenSpans[index] ??
      wordsOf(
        text,
        instance.tokens.map((token) => tokens[token]!),
      );
    const head = tree.contentHeadOf(instance.tokens);
    return {
      ...namesOf(instance),
      confidence: rounded(confidence),
      target: target.map((span) => spanOf(text, span)),
      arguments: instance.arguments.map((argument) => argumentOf(argument, instance.frame)),
      ...grammaticalFeaturesOf(tree, head, tokens[head]!.text),
      ...(options.alternatives > 0 && { alternatives }),
    };
  }

  return {
    ...stretch({ start: 0, end: tokens.length }),
    tokens,
    frames: analysis.instances.map(instanceOf),
  };
}

function rounded(probability: number): number {
  return Math.round(probability * 1e4) / 1e4;
}
