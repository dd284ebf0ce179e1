import { integerRows, rowOf } from "../../runtime/graph.js";
import { softmax } from "../softmax.js";
import type { ScoredSpans } from "../system.js";
import type { Tree } from "../tree.js";
import type { Settings } from "./files.js";
import { feedsOf, type Network } from "./networks.js";
import { relationalFeatures } from "./relational-features.js";
import type { Words } from "./sequence-features.js";
import type { SequenceTagger } from "./sequence-tagger.js";
import type { Symbols } from "./symbols.js";

/** Rel, or Seq+Rel: gives each of Seq's candidates the probabilities of Equation 2. */
export class RelationalLabeller {
  constructor(
    private readonly network: Network<"relational">,
    private readonly symbols: Symbols,
    private readonly tagger: SequenceTagger,
    private readonly settings: Settings,
  ) {}

  async label(
    words: Words,
    target: readonly number[],
    roles: readonly number[][],
    tree: Tree,
  ): Promise<ScoredSpans> {
    const { spans, frames } = await this.tagger.propose(words, target, roles, this.settings.bestPaths);
    if (spans.length === 0)
      return { spans, frames: frames.map(({ groups }) => ({ groups, probabilities: new Float32Array() })) };
    const { emptyScores, roleScores } = await this.network({
      ...feedsOf({ ...words, ...relationalFeatures(target, spans, tree, this.symbols, this.settings) }),
      roles: integerRows(roles),
    });
    return {
      spans,
      frames: frames.map(({ crf: { roleCount }, groups }, frame) => {
        const probabilities = new Float32Array(spans.length * (roleCount + 1));
        for (const span of spans.keys()) {
          const first = span * roleScores.dims[2]!;
          const scores = rowOf(roleScores, frame).subarray(first, first + roleCount);
          probabilities.set(softmax([emptyScores.data[span]!, ...scores]), span * (roleCount + 1));
        }
        return { probabilities, groups };
      }),
    };
  }
}
