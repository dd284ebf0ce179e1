import type { Decoders } from "../decode/index.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Device } from "../runtime/device.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { Bundle } from "./bundle.js";
import type { Stage } from "./manifest.js";

/** The code that runs one kind of bundle. It gives probabilities, and `parser/` chooses among them. */
export interface System {
  /** Reads a sentence, given as the text of its tokens. A long one is read in several passages. */
  read(tokens: readonly string[]): AsyncIterable<Passage>;
}

export interface SystemContext {
  bundle: Bundle;
  lexicon: Lexicon;
  decoders: Decoders;
  device: Device;
  /** The systems of the bundle's lenders. `compose` puts them to use. */
  lenders: Partial<Record<Stage, System>>;
}

/** A sentence, or a part of one, that has been read. Token numbers count from the start of the sentence. */
export interface Passage {
  /** The passage answers for the targets that begin in these tokens. */
  core: Offsets;
  /** The tokens of the core, as one tree. Heads count from the start of the core. */
  syntax: TokenSyntax[];
  /** Scores the targets given, or else the system's own candidates, which may overlap. */
  scoreTargets(given?: readonly number[][]): Promise<TargetOdds[]>;
  /** Scores the same spans under each frame of a target, so that no frame wins by having more of them. */
  scoreArguments(targets: readonly { tokens: number[]; frames: number[] }[]): Promise<ArgumentOdds[]>;
}

export interface TargetOdds {
  tokens: number[];
  /** That these tokens are a target. It is 1 for a given target. */
  probability: number;
  /** Likeliest first. */
  frames: FrameOdds[];
}

export interface FrameOdds {
  frame: number;
  /** Given that the tokens are a target. */
  probability: number;
  /** Absent where the lexicon has no unit for these words in this frame. */
  unit: number | undefined;
}

export interface ArgumentOdds {
  spans: Offsets[];
  /** In the order of the frames asked for. */
  frames: {
    /** For each span, the probability of the empty role and then of each role of the frame. */
    probabilities: Float32Array;
    groups: SpanGroup[];
  }[];
}

/** Spans that may fill one role together, such as a noun and its relative pronoun. */
export interface SpanGroup {
  role: number;
  /** Places in the target's `spans`. */
  spans: number[];
}
