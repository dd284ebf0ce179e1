import type { CrfScores, Decoders } from "../../decode/index.js";
import type { Inventory } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { integerRows, integers, rowOf } from "../../runtime/graph.js";
import { CandidateSpans } from "../candidate-spans.js";
import { CrfTables } from "../crf-tables.js";
import { softmax } from "../softmax.js";
import type { ScoredSpans } from "../system.js";
import { type Encoding, type Graphs, targetFeeds } from "./graphs.js";
import type { Settings } from "./settings.js";

/**
 * Scores the arguments of targets. The CRF's best paths propose candidate spans, and a span's role
 * probabilities are a weighted mean of the CRF's span marginals and the relational head's softmax.
 */
export class ArgumentScorer {
  readonly #tables = new CrfTables();
  readonly #rolesOfFrames: Int32Array[];

  constructor(
    private readonly graphs: Graphs,
    private readonly decoders: Decoders,
    private readonly settings: Settings,
    lexicon: Lexicon,
  ) {
    const firstRoles = firstRolesOf(lexicon.inventory);
    this.#rolesOfFrames = lexicon.inventory.frames.map(({ roles }, frame) =>
      Int32Array.from(roles, (_, role) => firstRoles[frame]! + role),
    );
  }

  async score(
    encoding: Encoding,
    targets: readonly { tokens: number[]; frames: number[] }[],
  ): Promise<ScoredSpans[]> {
    if (targets.length === 0) return [];
    const length = encoding.tokens.dims[1]!;
    const instances = targets.flatMap(({ frames }, owner) => frames.map((frame) => ({ owner, frame })));
    const instanceFeeds = {
      owners: integers(instances.map(({ owner }) => owner)),
      frames: integers(instances.map(({ frame }) => frame)),
      roles: integerRows(instances.map(({ frame }) => this.#rolesOfFrames[frame]!)),
    };
    const sequence = await this.graphs.sequence({
      ...encoding,
      ...targetFeeds(targets.map(({ tokens }) => tokens)),
      marks: integerRows(targets.map(({ tokens }) => marksOf(tokens, length))),
      lengths: integers(targets.map(() => length)),
      ...instanceFeeds,
    });

    const candidates = targets.map(() => new CandidateSpans());
    const proposals = instances.map(({ owner, frame }, instance) => {
      const crf = this.#tables.scoresOf(sequence, instance, this.#rolesOfFrames[frame]!.length);
      return {
        owner,
        crf,
        groups: candidates[owner]!.add(this.decoders.bestPaths(crf, this.settings.bestPaths)),
      };
    });
    const { scores } = await this.graphs.relational({
      states: sequence.states,
      starts: integerRows(candidates.map(({ spans }) => spans.map(({ start }) => start))),
      ends: integerRows(
        candidates.map(({ spans }) => spans.map(({ end }) => end)),
        1,
      ),
      ...instanceFeeds,
    });

    const scored = candidates.map(({ spans }): ScoredSpans => ({ spans, frames: [] }));
    for (const [instance, { owner, crf, groups }] of proposals.entries()) {
      const probabilities = this.#blend(crf, scored[owner]!.spans, rowOf(scores, instance), scores.dims[2]!);
      scored[owner]!.frames.push({ probabilities, groups });
    }
    return scored;
  }

  /** [spans, roles + 1]: the weighted mean of the two heads' probabilities, for one target under one frame. */
  #blend(
    crf: CrfScores,
    spans: ScoredSpans["spans"],
    relationalScores: Float32Array,
    stride: number,
  ): Float32Array {
    const share = this.settings.relationalShare;
    const width = crf.roleCount + 1;
    const probabilities = this.decoders.spanMarginals(crf, spans);
    for (let span = 0; span < spans.length; span++) {
      const relational = softmax(relationalScores.subarray(span * stride, span * stride + width));
      for (let role = 0; role < width; role++) {
        probabilities[span * width + role]! +=
          share * (relational[role]! - probabilities[span * width + role]!);
      }
    }
    return probabilities;
  }
}

function marksOf(tokens: readonly number[], length: number): Int32Array {
  const marks = new Int32Array(length);
  for (const token of tokens) marks[token] = 1;
  return marks;
}

/**
 * The networks number the roles of all frames in one sequence. This gives the number of each frame's first
 * role.
 */
function firstRolesOf(inventory: Inventory): number[] {
  let next = 0;
  return inventory.frames.map(({ roles }) => {
    next += roles.length;
    return next - roles.length;
  });
}
