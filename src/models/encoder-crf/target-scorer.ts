import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { rowOf } from "../../runtime/onnx.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSyntax } from "../../text/syntax.js";
import { type CandidateTarget, candidateTargets, keepingParticles } from "../candidate-targets.js";
import { framesOfUnits, openFrames } from "../frame-odds.js";
import { softmax } from "../softmax.js";
import type { TargetOdds } from "../system.js";
import { type Encoding, type Graphs, targetFeeds } from "./graphs.js";
import { tokensInPhrases, UNIT_FEATURE_COUNT, type UnitCounts, unitFeatures } from "./unit-features.js";

/** A window that has been encoded and tagged. */
export interface ReadWindow {
  encoding: Encoding;
  forms: string[];
  core: Offsets;
  /** Of the core's tokens. */
  syntax: TokenSyntax[];
}

/** Says which words of a window are targets, and of which frames (Equation 7). */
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
  async score(window: ReadWindow, given?: readonly number[][]): Promise<TargetOdds[]> {
    const { encoding, forms } = window;
    const matches = this.#matcher.matches(forms);
    const candidates: CandidateTarget[] =
      given?.map((tokens) => ({ tokens, units: this.#matcher.unitsOf(forms, tokens) })) ??
      candidateTargets(matches, window, this.lexicon);
    if (candidates.length === 0) return [];

    const phrases = tokensInPhrases(matches);
    // One spare option comes last, since a graph cannot take an empty tensor.
    const count = candidates.reduce((sum, { units }) => sum + units.length, 1);
    const [owners, options] = [new Int32Array(count), new Int32Array(count)];
    const features = new Float32Array(count * UNIT_FEATURE_COUNT);
    let option = 0;
    for (const [owner, { tokens, units, isParticleVerb }] of candidates.entries()) {
      // Most matches with a gap are chance. One that the tree bears out is judged as if it had none.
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
    const odds = candidates.map(({ tokens, units }, index) => {
      const scores = unitScores.data.subarray(next, next + units.length);
      next += units.length;
      if (units.length === 0) {
        // Annotators mark only what the lexicon has, so nothing teaches when such a word is a target.
        // It is taken as one as far as some frame is sure of it.
        const frames = openFrames(rowOf(frameScores, index));
        return { tokens, probability: given ? 1 : frames[0]!.probability, frames };
      }
      const probability = given ? 1 : 1 - softmax([absentScores.data[index]!, ...scores])[0]!;
      return { tokens, probability, frames: framesOfUnits(units, scores, this.lexicon) };
    });
    return keepingParticles(candidates, odds);
  }
}
