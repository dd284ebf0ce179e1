import type { Lexicon } from "../lexicon/lexicon.js";
import { labelsOf, UNKNOWN_SENSE } from "../lexicon/rolesets.js";
import { type Calibration, type CalibrationLine, calibrate } from "../models/calibration.js";
import { grammaticalFeaturesOf } from "../models/grammatical-features.js";
import { Tree } from "../models/tree.js";
import { type Offsets, type Span, spanOf, wordsOf } from "../text/span.js";
import type {
  AnalysedArgument,
  AnalysedInstance,
  AnalysedPredicate,
  Analysis,
  SentenceJob,
} from "./analysis.js";
import type {
  AlternativeFrame,
  Argument,
  FrameInstance,
  Predicate,
  PredicateArgument,
  Sentence,
  Token,
} from "./document.js";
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

  function phraseOf(
    { probability, spans }: AnalysedArgument,
    line: CalibrationLine | undefined,
  ): Omit<PredicateArgument, "role"> {
    // The head comes from the first span, which usually names the filler, as a noun does before its relative
    // pronoun.
    const { start, end } = spans[0]!;
    const head =
      tokens[tree.contentHeadOf(Array.from({ length: end - start }, (_, offset) => start + offset))]!;
    return {
      confidence: rounded(calibrate(line, probability)),
      spans: spans.map(stretch),
      head: { ...spanOf(text, head), lemma: head.lemma },
      fillers: [],
    };
  }

  function argumentOf(argument: AnalysedArgument, frame: number): Argument {
    const { name, coreType } = frames[frame]!.roles[argument.role]!;
    return { role: name, coreType, ...phraseOf(argument, calibration.arguments) };
  }

  function predicateOf(predicate: AnalysedPredicate): Predicate {
    const roleset = lexicon.rolesets[predicate.roleset]!;
    const labels = labelsOf(roleset);
    const word = predicate.tokens[0]!;
    const lemma = tokens[word]!.lemma.toLowerCase();
    // PropBank gives "eat up" the roleset of "eat", but the particle is still part of the verb.
    const particles = tree.dependents[word]!.filter(
      (token) =>
        token > word &&
        tokens[token]!.relation === "compound:prt" &&
        !predicate.arguments.some(({ spans }) =>
          spans.some(({ start, end }) => start <= token && token < end),
        ),
    );
    const target = predicate.tokens.length > 1 ? predicate.tokens : [word, ...particles];
    // In the tree, the subject and the negation of a copula belong to its complement.
    const clause = tokens[word]!.relation === "cop" ? tokens[word]!.head! : word;
    return {
      roleset: roleset.id === UNKNOWN_SENSE ? `${lemma}.${UNKNOWN_SENSE}` : roleset.id,
      lemma,
      target: target.map((token) => spanOf(text, tokens[token]!)),
      confidence: rounded(calibrate(calibration.predicates, predicate.probability)),
      ...grammaticalFeaturesOf(tree, clause, tokens[clause]!.text),
      happened: predicate.happened === null ? null : rounded(predicate.happened),
      cue: null,
      arguments: predicate.arguments.map((argument) => ({
        role: labels[argument.role]!,
        ...phraseOf(argument, calibration.predicateArguments),
      })),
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
      happened: null,
      cue: null,
      ...(options.alternatives > 0 && { alternatives }),
    };
  }

  return {
    ...stretch({ start: 0, end: tokens.length }),
    english: planned.english,
    tokens,
    frames: analysis.instances.map(instanceOf),
    predicates: analysis.predicates.map(predicateOf),
  };
}

function rounded(probability: number): number {
  return Math.round(probability * 1e4) / 1e4;
}
