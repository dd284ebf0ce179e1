import type { CrfScores, Decoders } from "../../decode/index.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { type Feeds, integerRows, integers, rowOf, type Tensor } from "../../runtime/graph.js";
import { CandidateSpans } from "../candidate-spans.js";
import { CrfTables } from "../crf-tables.js";
import { softmax } from "../softmax.js";
import type { ArgumentQuery, ScoredArguments, ScoredSpans, SpanGroup } from "../system.js";
import type { Encoding } from "./encoder.js";
import { type Graphs, targetFeeds } from "./graphs.js";
import { RoleNumbers } from "./role-numbers.js";
import type { Settings } from "./settings.js";

/** A query under one of its frames or its roleset, which the networks number after the frames. */
interface Instance {
  owner: number;
  frame: number;
}

type SequenceOutput = Awaited<ReturnType<Graphs["sequence"]>>;

/**
 * Scores the arguments of targets and predicates, reading the sentence once for each query. The CRF's best paths
 * propose candidate spans, and its span marginals give their roles. For a frame, those are averaged with the
 * relational head's softmax.
 */
export class ArgumentScorer {
  readonly #tables = new CrfTables();
  readonly #roles: RoleNumbers;
  readonly #frameCount: number;

  constructor(
    private readonly graphs: Graphs,
    private readonly decoders: Decoders,
    private readonly settings: Settings,
    lexicon: Lexicon,
  ) {
    this.#roles = new RoleNumbers(lexicon);
    this.#frameCount = lexicon.inventory.frames.length;
  }

  async score(encoding: Encoding, queries: readonly ArgumentQuery[]): Promise<ScoredArguments[]> {
    if (queries.length === 0) return [];
    const length = encoding.tokens.dims[1]!;
    const [ofFrames, ofRolesets]: [Instance[], Instance[]] = [[], []];
    for (const [owner, { frames, roleset }] of queries.entries()) {
      for (const frame of frames) ofFrames.push({ owner, frame });
      if (roleset !== undefined) ofRolesets.push({ owner, frame: this.#frameCount + roleset });
    }
    const sequence = await this.graphs.sequence({
      tokens: encoding.tokens,
      pairs: encoding.pairs,
      marks: marksOf(queries, length),
      lengths: integers(queries.map(() => length)),
      ...targetFeeds(queries.map(({ tokens }) => tokens)),
      ...this.#feedsOf([...ofFrames, ...ofRolesets]),
    });
    const scored: ScoredArguments[] = await this.#scoreFrames(sequence, ofFrames, queries.length);
    for (const [index, { owner, frame }] of ofRolesets.entries()) {
      const candidates = new CandidateSpans();
      const { crf, groups } = this.#propose(sequence, ofFrames.length + index, frame, candidates);
      const { spans } = candidates;
      const probabilities = this.decoders.spanMarginals(crf, spans);
      scored[owner]!.predicate = { spans, frames: [{ probabilities, groups }] };
    }
    return scored;
  }

  #feedsOf(instances: readonly Instance[]): Feeds {
    return {
      owners: integers(instances.map(({ owner }) => owner)),
      frames: integers(instances.map(({ frame }) => frame)),
      roles: integerRows(instances.map(({ frame }) => this.#roles.of(frame))),
    };
  }

  /** Adds the spans of one instance's best paths to `candidates`. */
  #propose(
    sequence: SequenceOutput,
    instance: number,
    frame: number,
    candidates: CandidateSpans,
  ): { crf: CrfScores; groups: SpanGroup[] } {
    const crf = this.#tables.scoresOf(sequence, instance, this.#roles.countOf(frame));
    return { crf, groups: candidates.add(this.decoders.bestPaths(crf, this.settings.bestPaths)) };
  }

  async #scoreFrames(
    sequence: SequenceOutput,
    instances: readonly Instance[],
    queryCount: number,
  ): Promise<ScoredSpans[]> {
    const candidates = Array.from({ length: queryCount }, () => new CandidateSpans());
    const proposals = instances.map(({ owner, frame }, instance) =>
      this.#propose(sequence, instance, frame, candidates[owner]!),
    );
    const scored = candidates.map(({ spans }): ScoredSpans => ({ spans, frames: [] }));
    if (instances.length === 0) return scored;
    const { scores } = await this.graphs.relational({
      states: sequence.states,
      starts: integerRows(candidates.map(({ spans }) => spans.map(({ start }) => start))),
      ends: integerRows(
        candidates.map(({ spans }) => spans.map(({ end }) => end)),
        1,
      ),
      ...this.#feedsOf(instances),
    });
    for (const [instance, { crf, groups }] of proposals.entries()) {
      const { owner } = instances[instance]!;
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

/** [queries, tokens]: 1 on each query's own tokens. */
function marksOf(queries: readonly ArgumentQuery[], length: number): Tensor {
  const data = new Int32Array(queries.length * length);
  for (const [row, { tokens }] of queries.entries())
    for (const token of tokens) data[row * length + token] = 1;
  return { data, dims: [queries.length, length] };
}
