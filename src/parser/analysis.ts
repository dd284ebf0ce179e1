import type { FrameOdds } from "../models/system.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";

/** One sentence for a worker to analyse. Tokens, frames, roles and units go by number. */
export interface SentenceJob {
  tokens: string[];
  /** Absent if the parser is to find them. */
  targets?: GivenTarget[] | undefined;
  /** How many of the frames that were not chosen to give for each target. */
  rivals: number;
}

export interface GivenTarget {
  tokens: number[];
  frame: number | undefined;
}

export interface Analysis {
  syntax: TokenSyntax[];
  /** One for each given target, in their order, or else those that were found, in the order of the text. */
  instances: AnalysedInstance[];
}

/** The probabilities of an instance and its rivals include that of the target. */
export interface AnalysedInstance extends FrameOdds {
  tokens: number[];
  rivals: FrameOdds[];
  arguments: AnalysedArgument[];
}

export interface AnalysedArgument {
  role: number;
  probability: number;
  spans: Offsets[];
}
