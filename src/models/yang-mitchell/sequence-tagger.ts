import type { CrfScores, Decoders } from "../../decode/index.js";
import { integerRows } from "../../runtime/graph.js";
import type { Offsets } from "../../text/span.js";
import { CandidateSpans } from "../candidate-spans.js";
import { CrfTables } from "../crf-tables.js";
import type { ScoredSpans, SpanGroup } from "../system.js";
import { feedsOf, type Network } from "./networks.js";
import { marksOf, type Words } from "./sequence-features.js";

/** The spans of a target's best paths, and the CRF of each frame that it was read under. */
export interface Proposal {
  spans: Offsets[];
  frames: { crf: CrfScores; groups: SpanGroup[]; best: (Offsets & { role: number })[] }[];
}

/** Seq (Section 4.1), and the candidates that it proposes (Section 7.2). */
export class SequenceTagger {
  readonly #tables = new CrfTables();

  constructor(
    private readonly network: Network<"sequence">,
    private readonly decoders: Decoders,
  ) {}

  /** @param roles For each frame, the rows of its roles. */
  async propose(
    words: Words,
    target: readonly number[],
    roles: readonly number[][],
    bestPaths: number,
  ): Promise<Proposal> {
    const feeds = feedsOf({ ...words, marks: marksOf(target, words) });
    const output = await this.network({ ...feeds, roles: integerRows(roles) });
    const candidates = new CandidateSpans();
    const frames = roles.map((own, frame) => {
      const crf = this.#tables.scoresOf(output, frame, own.length);
      const paths = this.decoders.bestPaths(crf, bestPaths);
      return { crf, groups: candidates.add(paths), best: paths[0]!.spans };
    });
    return { spans: candidates.spans, frames };
  }

  /**
   * Labels a target with Seq alone. Each argument of the best path gets its span marginal for its own role,
   * and 0 for every other.
   */
  async label(words: Words, target: readonly number[], roles: readonly number[][]): Promise<ScoredSpans> {
    const { spans, frames } = await this.propose(words, target, roles, 1);
    return {
      spans,
      frames: frames.map(({ crf, groups, best }) => {
        const width = crf.roleCount + 1;
        const probabilities = this.decoders.spanMarginals(crf, spans).map((marginal, cell) => {
          const { start, end } = spans[Math.floor(cell / width)]!;
          const role = best.find((span) => span.start === start && span.end === end)?.role;
          if (role === undefined) return Number(cell % width === 0);
          return cell % width === role + 1 ? marginal : 0;
        });
        return { probabilities, groups };
      }),
    };
  }
}
