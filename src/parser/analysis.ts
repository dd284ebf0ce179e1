import type { ScoredFrame, ScoredMention, ScoredPredicate } from "../models/system.js";
import type { Aside } from "../text/asides.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";

/**
 * One sentence for a worker to analyse. In a job and in its `Analysis`, a token is its index in the sentence,
 * a frame or a lexical unit its index in the inventory, and a role its index in its frame.
 */
export interface SentenceJob {
  /** Their spellings, mended where a model would not know them. */
  tokens: string[];
  /** The tokens that the model is not to read, in order. None is in a given target. */
  asides?: Aside[] | undefined;
  /** The targets to analyse. Absent if the parser is to find them. */
  targets?: GivenTarget[] | undefined;
  /** How many next-best frames to report for each target. */
  alternatives: number;
  /** Whether to find its mentions too. */
  mentions?: boolean;
}

export interface GivenTarget {
  tokens: number[];
  frame: number | undefined;
}

/** A worker's answer to a `SentenceJob`. Its probabilities are not yet calibrated. */
export interface Analysis {
  syntax: TokenSyntax[];
  /** One for each given target, in their order, or else those that were found, in the order of the text. */
  instances: AnalysedInstance[];
  /** In the order of the text. */
  predicates: AnalysedPredicate[];
  /** Empty unless the job asked for them. */
  mentions: ScoredMention[];
}

/** A role of its arguments is an index into `labelsOf` its roleset. */
export interface AnalysedPredicate extends ScoredPredicate {
  arguments: AnalysedArgument[];
}

/**
 * A target with its chosen frame and arguments. The probabilities of that frame and of the alternatives have
 * been multiplied by the probability that the tokens are a target at all.
 */
export interface AnalysedInstance extends ScoredFrame {
  tokens: number[];
  alternatives: ScoredFrame[];
  arguments: AnalysedArgument[];
}

export interface AnalysedArgument {
  role: number;
  probability: number;
  spans: Offsets[];
}
