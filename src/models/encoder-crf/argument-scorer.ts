import type { CrfScores, Decoders } from "../../decode/index.js";
import type { Inventory } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { integerRows, integers, rowOf } from "../../runtime/onnx.js";
import { CandidateSpans } from "../candidate-spans.js";
import { CrfTables } from "../crf-tables.js";
import { softmax } from "../softmax.js";
import type { ArgumentOdds } from "../system.js";
import { type Encoding, type Graphs, targetFeeds } from "./graphs.js";
import type { Settings } from "./settings.js";

/** The CRF proposes spans for each target, and the CRF and the relational head together score their roles. */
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
  ): Promise<ArgumentOdds[]> {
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

    const odds = candidates.map(({ spans }): ArgumentOdds => ({ spans, frames: [] }));
    for (const [instance, { owner, crf, groups }] of proposals.entries()) {
      const probabilities = this.#blend(crf, odds[owner]!.spans, rowOf(scores, instance), scores.dims[2]!);
      odds[owner]!.frames.push({ probabilities, groups });
    }
    return odds;
  }

  #blend(
    crf: CrfScores,
    spans: ArgumentOdds["spans"],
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

/** For each frame, the number of its first role among the roles of all frames. */
function firstRolesOf(inventory: Inventory): number[] {
  let next = 0;
  return inventory.frames.map(({ roles }) => {
    next += roles.length;
    return next - roles.length;
  });
}
