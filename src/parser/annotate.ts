import type { Lexicon } from "../lexicon/lexicon.js";
import { labelsOf, UNKNOWN_SENSE } from "../lexicon/rolesets.js";
import { type Calibration, type CalibrationLine, calibrate, rounded } from "../models/calibration.js";
import { grammaticalFeaturesOf } from "../models/grammatical-features.js";
import { bisect } from "../text/bisect.js";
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
  HeadWord,
  Predicate,
  PredicateArgument,
  Sentence,
  Token,
} from "./document.js";
import { Factuality } from "./factuality/factuality.js";
import type { CheckedParseOptions } from "./options.js";
import type { PlannedSentence } from "./plan.js";
import { SentenceTree } from "./sentence-tree.js";
import { understoodSubjectOf } from "./understood-subjects.js";

/** A sentence before the document stage and the confidence filter, with what it was made from. */
export interface AnnotatedSentence {
  sentence: Sentence;
  tree: SentenceTree;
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
export function annotate(
  planned: PlannedSentence,
  analysis: Analysis,
  context: AnnotationContext,
): AnnotatedSentence {
  const { text, lexicon, calibration, options } = context;
  const { frames, units } = lexicon.inventory;
  const tokens = planned.tokens.map((token, index): Token => ({ ...token, ...analysis.syntax[index]! }));
  const tree = new SentenceTree(text, tokens);
  const stretch = (span: Offsets): Span => tree.spanOf(span);
  const wordAt = (token: number): HeadWord => ({
    ...spanOf(text, tokens[token]!),
    lemma: tokens[token]!.lemma,
  });
  // In the tree, the subject and the negation of a copula belong to its complement.
  const clauseOf = (word: number): number => (tokens[word]!.relation === "cop" ? tokens[word]!.head! : word);
  const isVerb = (word: number): boolean => !/^(NOUN|PROPN)$/.test(tokens[word]!.tag);
  const factuality = new Factuality(
    tree,
    new Map(
      analysis.predicates.flatMap(({ tokens: [word], happened }) =>
        happened !== null && isVerb(word!) ? [[clauseOf(word!), happened]] : [],
      ),
    ),
  );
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
    const head = tree.contentHeadOf(Array.from({ length: end - start }, (_, offset) => start + offset));
    return {
      confidence: rounded(calibrate(line, probability)),
      spans: spans.map(stretch),
      head: wordAt(head),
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
    const clause = clauseOf(word);
    const { happened, cue } = isVerb(word) ? factuality.of(clause) : factuality.ofNoun(word);
    return {
      roleset: roleset.id === UNKNOWN_SENSE ? `${lemma}.${UNKNOWN_SENSE}` : roleset.id,
      lemma,
      target: target.map((token) => spanOf(text, tokens[token]!)),
      confidence: rounded(calibrate(calibration.predicates, predicate.probability)),
      ...grammaticalFeaturesOf(tree, clause, tokens[clause]!.text),
      happened: predicate.happened === null ? null : rounded(happened),
      cue: cue === undefined ? null : wordAt(cue),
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
    const predicate = [head, ...instance.tokens].map((token) => predicates.get(token)).find(Boolean);
    return {
      ...namesOf(instance),
      confidence: rounded(confidence),
      target: target.map((span) => spanOf(text, span)),
      arguments: instance.arguments.map((argument) => argumentOf(argument, instance.frame)),
      ...grammaticalFeaturesOf(tree, head, tokens[head]!.text),
      happened: predicate?.happened ?? null,
      cue: predicate?.cue ? { ...predicate.cue } : null,
      ...(options.alternatives > 0 && { alternatives }),
    };
  }

  const predicates = new Map(analysis.predicates.map((found) => [found.tokens[0]!, predicateOf(found)]));
  for (const {
    tokens: [word],
    roleset,
  } of analysis.predicates) {
    const hasDoer = labelsOf(lexicon.rolesets[roleset]!).includes("ARG0");
    const subject = hasDoer ? understoodSubjectOf(tree, word!, predicates) : undefined;
    const own = predicates.get(word!)!.arguments;
    if (subject)
      own.splice(
        bisect(own, ({ head }) => head.start < subject.head.start),
        0,
        subject,
      );
  }
  const sentence = {
    ...stretch({ start: 0, end: tokens.length }),
    ...(planned.page !== undefined && { page: planned.page }),
    english: planned.english,
    tokens,
    frames: analysis.instances.map(instanceOf),
    predicates: [...predicates.values()],
  };
  return { sentence, tree, job: planned.job, analysis };
}
