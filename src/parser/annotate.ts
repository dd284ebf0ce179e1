import type { Lexicon } from "../lexicon/lexicon.js";
import { type Calibration, calibrate } from "../models/calibration.js";
import { TreeReading } from "../models/tree-reading.js";
import { type Offsets, type Span, spanOf, wordsOf } from "../text/span.js";
import type { AnalysedArgument, AnalysedInstance, Analysis } from "./analysis.js";
import type { AlternativeFrame, Argument, FrameInstance, Sentence, Token } from "./document.js";
import type { CheckedParseOptions } from "./options.js";
import type { PlannedSentence } from "./plan.js";

export interface AnnotationContext {
  text: string;
  lexicon: Lexicon;
  calibration: Calibration;
  options: CheckedParseOptions;
}

/** Writes a worker's numbers out as names, spans of the text, and calibrated confidences. */
export function annotate(planned: PlannedSentence, analysis: Analysis, context: AnnotationContext): Sentence {
  const { text, lexicon, calibration, options } = context;
  const { frames, units } = lexicon.inventory;
  const tokens = planned.tokens.map((token, index): Token => ({ ...token, ...analysis.syntax[index]! }));
  const tree = new TreeReading(tokens);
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
    // Of several pieces the first is the one that names the filler, as a noun before its relative pronoun.
    const { start, end } = spans[0]!;
    const head = tokens[tree.headOf(Array.from({ length: end - start }, (_, offset) => start + offset))]!;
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
    // The rivals keep their share of whatever doubt the calibration leaves.
    const rivalScale = (1 - confidence) / Math.max(1 - instance.probability, Number.EPSILON);
    const rivals = instance.rivals.map((rival) => ({
      ...namesOf(rival),
      confidence: rounded(Math.min(1 - confidence, rival.probability * rivalScale)),
    }));
    const target =
      planned.givenSpans[index] ??
      wordsOf(
        text,
        instance.tokens.map((token) => tokens[token]!),
      );
    return {
      ...namesOf(instance),
      confidence: rounded(confidence),
      target: target.map((span) => spanOf(text, span)),
      arguments: instance.arguments
        .map((argument) => argumentOf(argument, instance.frame))
        .filter(isConfident),
      ...tree.stanceOf(tree.headOf(instance.tokens)),
      ...(options.alternatives > 0 && { alternatives: rivals }),
    };
  }

  function isConfident({ confidence }: { confidence: number }): boolean {
    return confidence >= options.minConfidence;
  }

  const instances = analysis.instances.map(instanceOf);
  return {
    ...stretch({ start: 0, end: tokens.length }),
    tokens,
    frames: planned.job.targets ? instances : instances.filter(isConfident),
  };
}

function rounded(probability: number): number {
  return Math.round(probability * 1e4) / 1e4;
}
