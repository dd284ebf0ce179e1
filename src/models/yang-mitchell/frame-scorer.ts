import type { Lexicon } from "../../lexicon/lexicon.js";
import { isPropBank, UNKNOWN_ROLESET } from "../../lexicon/propbank.js";
import type { UnitMatch } from "../../lexicon/unit-matcher.js";
import { framesOfUnits, openFrames } from "../frame-probabilities.js";
import { softmax } from "../softmax.js";
import type { ScoredTarget } from "../system.js";
import type { Tree } from "../tree.js";
import { frameFeatures } from "./frame-features.js";
import { feedsOf, type Network } from "./networks.js";
import type { Words } from "./sequence-features.js";
import type { Symbols } from "./symbols.js";

/** Equation 7, over the frames that the lexicon has for a target's words. On PropBank it also finds predicates. */
export class FrameScorer {
  constructor(
    private readonly network: Network<"frames">,
    private readonly symbols: Symbols,
    private readonly lexicon: Lexicon,
  ) {}

  async score(words: Words, { tokens, units }: UnitMatch, tree: Tree): Promise<ScoredTarget> {
    const { inventory } = this.lexicon;
    if (units.length === 0 && isPropBank(inventory)) {
      const frame = this.lexicon.frameIndex(UNKNOWN_ROLESET)!;
      return { tokens, probability: 1, frames: [{ frame, probability: 1, unit: undefined }] };
    }
    // A graph cannot take an empty tensor.
    const match = { tokens, units: units.length > 0 ? units : [0] };
    const { frameScores, absentScore, unitScores } = await this.network(
      feedsOf({ ...words, ...frameFeatures(match, tree, inventory, this.symbols) }),
    );
    if (units.length === 0) return { tokens, probability: 1, frames: openFrames(frameScores.data) };
    return {
      tokens,
      probability: 1 - softmax([absentScore.data[0]!, ...unitScores.data])[0]!,
      frames: framesOfUnits(units, unitScores.data, this.lexicon),
    };
  }
}
