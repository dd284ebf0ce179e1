import type { Lexicon } from "../lexicon/lexicon.js";
import { labelsOf, UNKNOWN_SENSE } from "../lexicon/rolesets.js";
import { type Calibration, calibrate, rounded } from "../models/calibration.js";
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
  Argument,
  FrameInstance,
  HeadWord,
  Predicate,
  PredicateArgument,
  Sentence,
  Token,
} from "./document.js";
import { Factuality } from "./factuality/factuality.js";
import { missedObjectOf } from "./missed-objects.js";
import type { CheckedParseOptions } from "./options.js";
import { lemmaAsPredicate } from "./participles.js";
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
  // Keys are written out in this file, because spreading one object into another is many times slower.
  const tokens = Array.from(planned.tokens, ({ start, end, text: form }, index): Token => {
    const { lemma, tag, head, relation } = analysis.syntax[index]!;
    return { start, end, text: form, lemma, tag, head, relation };
  });
  for (const predicate of analysis.predicates) {
    const word = tokens[predicate.tokens[0]!]!;
    word.lemma = lemmaAsPredicate(word, lexicon.rolesets[predicate.roleset]!);
  }
  const tree = new SentenceTree(text, tokens);
  const stretch = (span: Offsets): Span => tree.spanOf(span);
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
  const unitName = (unit: number | undefined): string | null =>
    unit === undefined ? null : units[unit]!.name;
  // The head comes from the first span, which usually names the filler, as a noun does before its relative pronoun.
  const headOf = (spans: readonly Offsets[]): HeadWord => tree.wordAt(tree.contentHeadIn(spans[0]!));

  function argumentOf({ role, probability, spans }: AnalysedArgument, frame: number): Argument {
    const { name, coreType } = frames[frame]!.roles[role]!;
    const confidence = rounded(calibrate(calibration.arguments, probability));
    return { role: name, coreType, confidence, spans: spans.map(stretch), head: headOf(spans), fillers: [] };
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
    const { negated, modal, voice } = tree.featuresOf(clause);
    return {
      roleset: roleset.id === UNKNOWN_SENSE ? `${lemma}.${UNKNOWN_SENSE}` : roleset.id,
      lemma,
      target: target.map((token) => spanOf(text, tokens[token]!)),
      confidence: rounded(calibrate(calibration.predicates, predicate.probability)),
      negated,
      modal,
      voice,
      happened: predicate.happened === null ? null : rounded(happened),
      cue: cue === undefined ? null : tree.wordAt(cue),
      arguments: predicate.arguments.map(({ role, probability, spans }) => ({
        role: labels[role]!,
        confidence: rounded(calibrate(calibration.predicateArguments, probability)),
        spans: spans.map(stretch),
        head: headOf(spans),
        fillers: [],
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
      frame: frames[other.frame]!.name,
      lexicalUnit: unitName(other.unit),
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
    const { negated, modal, voice } = tree.featuresOf(head);
    const written: FrameInstance = {
      frame: frames[instance.frame]!.name,
      lexicalUnit: unitName(instance.unit),
      confidence: rounded(confidence),
      target: target.map((span) => spanOf(text, span)),
      arguments: instance.arguments.map((argument) => argumentOf(argument, instance.frame)),
      negated,
      modal,
      voice,
      happened: predicate?.happened ?? null,
      cue: predicate?.cue ? { ...predicate.cue } : null,
    };
    if (options.alternatives > 0) written.alternatives = alternatives;
    return written;
  }

  const predicates = new Map(analysis.predicates.map((found) => [found.tokens[0]!, predicateOf(found)]));
  for (const {
    tokens: [word],
    roleset,
  } of analysis.predicates) {
    const labels = labelsOf(lexicon.rolesets[roleset]!);
    const predicate = predicates.get(word!)!;
    const add = (argument: PredicateArgument | undefined): void => {
      if (!argument) return;
      const place = bisect(predicate.arguments, ({ head }) => head.start < argument.head.start);
      predicate.arguments.splice(place, 0, argument);
    };
    if (labels.includes("ARG0")) add(understoodSubjectOf(tree, word!, predicates));
    if (labels.includes("ARG1")) add(missedObjectOf(tree, word!, predicate));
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
