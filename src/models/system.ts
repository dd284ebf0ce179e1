import type { Decoders } from "../decode/index.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Device } from "../runtime/device.js";
import type { Graph } from "../runtime/graph.js";
import type { Layout } from "../runtime/layout.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { Bundle, ReadBytes } from "./bundle.js";
import type { Stage } from "./manifest.js";
import type { NounPhrase } from "./noun-phrases.js";

/** The code that runs one kind of bundle. It gives probabilities, and `parser/` chooses among them. */
export interface System {
  /**
   * Encodes and parses a sentence, given as the text of its tokens. A long one gives several windows, in
   * order. A window can be scored only until the next is asked for.
   */
  read(tokens: readonly string[]): AsyncIterable<SentenceWindow>;
}

/** A system's only access to its bundle's files, so that it runs wherever a host can provide these. */
export interface BundleAccess {
  readBytes: ReadBytes;
  precision: Device["precision"];
  /**
   * Loads a network by its name, such as `encoder`, in the precision that the device runs. A network with a
   * `layout` is run in batches on a device that batches.
   */
  loadGraph<Output extends string>(network: string, layout?: Layout<Output>): Promise<Graph<Output>>;
}

/** What a platform provides for loading systems. Node's is in `src/host/model-host.ts`. */
export type ModelHost = (bundle: Bundle) => BundleAccess;

/** All that a system is given when it is loaded. */
export interface SystemContext extends BundleAccess {
  bundle: Bundle;
  lexicon: Lexicon;
  decoders: Decoders;
  /** The bundle's lenders, loaded, by the stage that each provides. `compose` puts them to use. */
  lenders: Partial<Record<Stage, { system: System; lexicon: Lexicon }>>;
}

/**
 * A stretch of a sentence that a system has encoded and parsed, and can now score. Nearly every sentence is
 * one window. Tokens count from the start of the sentence; `shiftWindow` converts a window that counts from
 * its own.
 */
export interface SentenceWindow {
  /**
   * The tokens that this window is responsible for, with the targets that begin in them. The cores tile the
   * sentence; the rest of a window is context.
   */
  core: Offsets;
  /** The tokens of the core, as one tree. Heads count from the start of the core. */
  syntax: TokenSyntax[];
  /** Scores the targets given, or else the system's own candidates, which may overlap. */
  scoreTargets(given?: readonly number[][]): Promise<ScoredTarget[]>;
  /**
   * Proposes spans for each target, and scores their roles under each of its frames. All frames of a target
   * get the same spans, so that none wins by having more.
   */
  scoreArguments(targets: readonly ArgumentQuery[]): Promise<ScoredArguments[]>;
  /** The predicates that begin in the core, in order. Absent where the system has none. */
  predicates?: ScoredPredicate[] | undefined;
  /** The mentions within the core. Absent where the bundle has none. */
  findMentions?: (() => Promise<ScoredMention[]>) | undefined;
}

/** Some words whose arguments are wanted: a target with its frames, a predicate with its roleset, or both. */
export interface ArgumentQuery {
  tokens: number[];
  frames: number[];
  roleset?: number | undefined;
}

export interface ScoredArguments extends ScoredSpans {
  /** The spans under the query's roleset, as its one frame. They do not depend on the query's frames. */
  predicate?: ScoredSpans | undefined;
}

export interface ScoredPredicate {
  /** Its own word, and then any particle that its roleset has. */
  tokens: number[];
  /** An index into the lexicon's rolesets. */
  roleset: number;
  /** The probability that the word is a predicate of this roleset. */
  probability: number;
  /** The probability that its event happened. It is null where the bundle did not learn that. */
  happened: number | null;
}

/** A mention's vector travels as whole numbers, which are short in a worker's message. This many make 1. */
export const MENTION_VECTOR_SCALE = 32;

/** A noun phrase that may be a mention. */
export interface ScoredMention extends Offsets, Pick<NounPhrase, "head" | "isGroup"> {
  /** The probability that annotators would mark exactly this span. */
  probability: number;
  /** The likeliest type, as an index into `MENTION_TYPES`. */
  type: number;
  typeProbability: number;
  /** What the linker needs to know of it. */
  vector: number[];
}

/** Whether a noun phrase counts as a mention where mentions are scored or learnt from. */
export function isLikelyMention({ probability }: ScoredMention): boolean {
  return probability > 0.4;
}

/** A candidate target, with the frames that it may evoke. */
export interface ScoredTarget {
  tokens: number[];
  /** The probability that these tokens are a target. It is 1 for a given target. */
  probability: number;
  /** Likeliest first. */
  frames: ScoredFrame[];
}

export interface ScoredFrame {
  frame: number;
  /** The probability of the frame, given that the tokens are a target. */
  probability: number;
  /** The lexical unit's index. It is undefined where the lexicon has no unit for these words in this frame. */
  unit: number | undefined;
}

/** One target's candidate spans, with the probabilities of their roles under each frame. */
export interface ScoredSpans {
  spans: Offsets[];
  /** In the order of the frames asked for. */
  frames: {
    /**
     * [spans, roles + 1]: column 0 is the probability that the span is no argument, and column r + 1 that it
     * fills role r.
     */
    probabilities: Float32Array;
    groups: SpanGroup[];
  }[];
}

/** Spans that may fill one role together, such as a noun and its relative pronoun. */
export interface SpanGroup {
  role: number;
  /** Indices into the target's `spans`. */
  spans: number[];
}
