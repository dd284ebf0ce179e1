import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { rowOf } from "../../runtime/graph.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSyntax } from "../../text/syntax.js";
import { type CandidateTarget, candidateTargets, preferPhrasalVerbs } from "../candidate-targets.js";
import { framesOfUnits, openFrames } from "../frame-probabilities.js";
import { softmax } from "../softmax.js";
import type { ScoredTarget } from "../system.js";
import { type Encoding, type Graphs, targetFeeds } from "./graphs.js";
import { tokensInPhrases, UNIT_FEATURE_COUNT, type UnitCounts, unitFeatures } from "./unit-features.js";

/** A window that has been encoded and tagged. */
export interface EncodedWindow {
  encoding: Encoding;
  forms: string[];
  core: Offsets;
  /** The syntax of the core's tokens only. */
  syntax: TokenSyntax[];
}

/**
 * Scores which words of a window are targets, and which frames they evoke (Yang and Mitchell 2017, Equation
 * 7).
 */
export class TargetScorer {
  readonly #matcher: UnitMatcher;

  constructor(
    private readonly graphs: Graphs,
    private readonly lexicon: Lexicon,
    private readonly unitCounts: readonly UnitCounts[],
  ) {
    this.#matcher = new UnitMatcher(lexicon.inventory);
  }

  /** Scores the given targets, or else the candidates that begin in the core. */
  async score(window: EncodedWindow, given?: readonly number[][]): Promise<ScoredTarget[]> {
    const { encoding, forms } = window;
    const matches = this.#matcher.matches(forms);
    const candidates: CandidateTarget[] =
      given?.map((tokens) => ({ tokens, units: this.#matcher.unitsOf(forms, tokens) })) ??
      candidateTargets(matches, window, this.lexicon);
    if (candidates.length === 0) return [];

    const phrases = tokensInPhrases(matches);
    // The graph gets a row for each pair of a candidate and a lexical unit. It cannot take an empty tensor,
    // so a dummy row comes last.
    const count = candidates.reduce((sum, { units }) => sum + units.length, 1);
    const [owners, options] = [new Int32Array(count), new Int32Array(count)];
    const features = new Float32Array(count * UNIT_FEATURE_COUNT);
    let option = 0;
    for (const [owner, { tokens, units, isParticleVerb }] of candidates.entries()) {
      // The features count a gap against a match, since most gapped matches are accidents. A verb and
      // particle that the tree confirms are therefore described as if they were adjacent.
      const judged = isParticleVerb ? tokens.map((_, place) => tokens[0]! + place) : tokens;
      for (const unit of units) {
        features.set(unitFeatures(this.unitCounts[unit]!, judged, phrases), option * UNIT_FEATURE_COUNT);
        owners[option] = owner;
        options[option++] = unit;
      }
    }
    const { frameScores, absentScores, unitScores } = await this.graphs.targets({
      tokens: encoding.tokens,
      ...targetFeeds(candidates.map(({ tokens }) => tokens)),
      owners: { data: owners, dims: [count] },
      units: { data: options, dims: [count] },
      features: { data: features, dims: [count, UNIT_FEATURE_COUNT] },
    });

    let next = 0;
    const scored = candidates.map(({ tokens, units }, index) => {
      const scores = unitScores.data.subarray(next, next + units.length);
      next += units.length;
      if (units.length === 0) {
        // FrameNet annotates only words in its lexicon, so training never shows whether another word is a
        // target. The probability of its likeliest frame is used instead.
        const frames = openFrames(rowOf(frameScores, index));
        return { tokens, probability: given ? 1 : frames[0]!.probability, frames };
      }
      const probability = given ? 1 : 1 - softmax([absentScores.data[index]!, ...scores])[0]!;
      return { tokens, probability, frames: framesOfUnits(units, scores, this.lexicon) };
    });
    return preferPhrasalVerbs(candidates, scored);
  }
}
