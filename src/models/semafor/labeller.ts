import type { Decoders, RoleRange } from "../../decode/index.js";
import type { Inventory } from "../../lexicon/inventory.js";
import type { Offsets } from "../../text/span.js";
import { softmax } from "../softmax.js";
import { Conjuncts, type Joining } from "./conjuncts.js";
import { LinearModel, type StoredWeights } from "./linear-model.js";
import type { PackedFeatures } from "./packed-features.js";

/**
 * A trained role labeller (Equation 1). With augmented features, it treats every sentence as full text and
 * not as an exemplar.
 */
export class Labeller {
  constructor(
    private readonly model: LinearModel,
    private readonly conjuncts: Conjuncts,
  ) {}

  static async load(weights: StoredWeights, inventory: Inventory, joining: Joining): Promise<Labeller> {
    return new Labeller(await LinearModel.create({ weights }), new Conjuncts(inventory, joining));
  }

  /**
   * The role probabilities of each span, laid out as in `ScoredSpans`. The log-odds of a role against no role
   * are the span's score for it less the empty span's, so a decoder that sums logarithms maximises the
   * model's own score.
   */
  probabilities(features: PackedFeatures, frame: number): Float32Array {
    const { scores, roleCount, spanCount } = this.#score(features, frame);
    const probabilities = new Float32Array(spanCount * (roleCount + 1));
    const gains = new Float64Array(roleCount + 1);
    for (let span = 0; span < spanCount; span++) {
      for (let role = 0; role < roleCount; role++)
        gains[role + 1] = scores[role * (spanCount + 1) + span + 1]! - scores[role * (spanCount + 1)]!;
      probabilities.set(softmax(gains), span * (roleCount + 1));
    }
    return probabilities;
  }

  /** Section 3.1: at most one span for each role, with no overlaps, by beam search. */
  choose(
    features: PackedFeatures,
    frame: number,
    spans: readonly Offsets[],
    decoders: Decoders,
  ): RoleRange[] {
    const { scores, roleCount } = this.#score(features, frame);
    return decoders.beamSearch({ roleCount, spans, scores })[0]!.spans;
  }

  #score(
    features: PackedFeatures,
    frame: number,
  ): { scores: Float32Array; roleCount: number; spanCount: number } {
    const links = this.conjuncts.linksOf(frame);
    return { scores: this.model.score(features, links), roleCount: links[0]!, spanCount: features[0]! - 1 };
  }
}
