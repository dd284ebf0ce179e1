import { type BeamAssignment, type BeamOptions, type BeamScores, beamSearch } from "./beam.js";
import { checkOptions } from "./checks.js";
import {
  bestPaths,
  type CrfPath,
  type CrfScores,
  logPartition,
  spanMarginals,
  tokenMarginals,
} from "./crf.js";
import { decodePacked, type PackedSolutions } from "./decode-packed.js";
import type { FactorGraph } from "./factor-graph.js";
import { type DecodeOptions, decode, type JointSolution } from "./joint.js";
import { factorGraph, type JointGraph, type JointGraphOptions } from "./joint-graph.js";
import type { JointProblem } from "./joint-problem.js";
import { pack } from "./pack.js";
import type { PackedProblems } from "./packed-problems.js";
import type { TokenRange } from "./range.js";
import { type GraphOptions, type GraphSolution, solveGraph } from "./solve-graph.js";
import { bestTree, type TreeScores } from "./tree.js";
import { Wasm } from "./wasm.js";

/**
 * The WASM decoders. Every method is synchronous, depends on its arguments alone, and returns data of its
 * own. Bad input throws and leaves the instance usable.
 */
export class Decoders {
  readonly #wasm: Wasm;

  private constructor(wasm: Wasm) {
    if (!(wasm instanceof Wasm)) throw new TypeError("Use `await Decoders.load()`, not `new Decoders()`.");
    this.#wasm = wasm;
  }

  static async load(): Promise<Decoders> {
    return new Decoders(await Wasm.load());
  }

  /** The size of the WASM memory. It grows to fit the largest call so far, and no further. */
  get memoryBytes(): number {
    return this.#wasm.views().bytes.length;
  }

  /** The `k` best label sequences, best first; fewer if fewer exist. With k = 1 this is Viterbi. */
  bestPaths(scores: CrfScores, k = 1): CrfPath[] {
    return bestPaths(this.#wasm, scores, k);
  }

  /** The logarithm of the sum of exp(score) over all label sequences. */
  logPartition(scores: CrfScores): number {
    return logPartition(this.#wasm, scores);
  }

  /** [length, L]: the probability of each label at each token. */
  tokenMarginals(scores: CrfScores): Float32Array {
    return tokenMarginals(this.#wasm, scores);
  }

  /**
   * [spans, roleCount + 1]: column r + 1 is the probability that exactly that span is an argument of role r,
   * and column 0 that it is none (Yang and Mitchell 2017, Equations 4 and 5). Without `spans`, the rows are
   * all spans, in order of start and then of end.
   */
  spanMarginals(scores: CrfScores, spans?: readonly TokenRange[]): Float32Array {
    return spanMarginals(this.#wasm, scores, spans);
  }

  /** The head of each token in the best projective dependency tree with one root. The root heads itself. */
  bestTree(scores: TreeScores): Int32Array {
    return bestTree(this.#wasm, scores);
  }

  /** SEMAFOR's beam search: one span or none for each role, with no overlaps. Best first. */
  beamSearch(scores: BeamScores, options: BeamOptions = {}): BeamAssignment[] {
    checkOptions(options, "beamSearch");
    return beamSearch(this.#wasm, scores, options);
  }

  /** The best assignment of a binary factor graph, by AD³ with branch and bound. */
  solveGraph(graph: FactorGraph, options: GraphOptions = {}): GraphSolution {
    checkOptions(options, "solveGraph");
    return solveGraph(this.#wasm, graph, options);
  }

  /** Chooses the frames and arguments of a sentence together. */
  decode(problem: JointProblem, options: DecodeOptions = {}): JointSolution {
    checkOptions(options, "decode");
    return decode(this.#wasm, problem, options);
  }

  /** As `decode`, for any number of problems in flat tables. The options apply to each problem by itself. */
  decodePacked(problems: PackedProblems, options: DecodeOptions = {}): PackedSolutions {
    checkOptions(options, "decode");
    return decodePacked(this.#wasm, problems, options);
  }

  /** Some problems as the tables that `decodePacked` takes. */
  pack(problems: readonly JointProblem[]): PackedProblems {
    return pack(this.#wasm, problems);
  }

  /** The factor graph whose assignments are those of `problem`. */
  factorGraph(problem: JointProblem, options: JointGraphOptions = {}): JointGraph {
    checkOptions(options, "factorGraph");
    return factorGraph(this.#wasm, problem, options);
  }
}
