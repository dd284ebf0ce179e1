import type { TokenSyntax } from "../../corpora/treebank.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { integers } from "../../runtime/onnx.js";
import type { Offsets } from "../../text/span.js";
import { type CandidateTarget, candidateTargets, keepingParticles } from "../candidate-targets.js";
import { framesOfUnits, openFrames } from "../frame-odds.js";
import { softmax } from "../softmax.js";
import type { TargetOdds } from "../system.js";
import { type Encoding, type Graphs, rowOf, targetFeeds } from "./graphs.js";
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
    const options = candidates.flatMap(({ tokens, units, isParticleVerb }, owner) => {
      // Most matches with a gap are chance. One that the tree bears out is judged as if it had none.
      const judged = isParticleVerb ? tokens.map((_, place) => tokens[0]! + place) : tokens;
      return units.map((unit) => ({ owner, tokens: judged, unit }));
    });
    // One spare option, since a graph cannot take an empty tensor.
    options.push({ owner: 0, tokens: [0], unit: 0 });
    const features = options.flatMap(({ tokens, unit }) =>
      unitFeatures(this.unitCounts[unit]!, tokens, phrases),
    );
    const { frameScores, absentScores, unitScores } = await this.graphs.targets({
      tokens: encoding.tokens,
      ...targetFeeds(candidates.map(({ tokens }) => tokens)),
      owners: integers(options.map(({ owner }) => owner)),
      units: integers(options.map(({ unit }) => unit)),
      features: { data: Float32Array.from(features), dims: [options.length, UNIT_FEATURE_COUNT] },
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
