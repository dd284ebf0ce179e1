import { assessAnswer } from "../decode/assess-answer.js";
import { DECODER_NAMES, type Decoders, type JointProblem } from "../decode/index.js";
import type { DecoderModule } from "../host/decoder-module.js";
import type { JointDecoder } from "../parser/joint-decoder.js";
import { measureModule } from "./measure-module.js";
import { isSameObjective, problemOfBeam, solveExactly } from "./optima.js";
import { mean } from "./statistics.js";
import { type Timing, timeCalls } from "./timing.js";
import type { Workload } from "./workload.js";

const BEST_PATHS = 10;

export interface Quality {
  optimalShare: number;
  /** How far the objective falls below the optimum. */
  meanGap: number;
  maxGap: number;
}

export interface DecoderReport {
  name: string;
  /** For one call, from its arguments to its result: the checks and the copying into WASM and out count. */
  microseconds: Timing;
  /** Absent for the dynamic programs, which do not search. */
  quality?: Quality;
}

export function timeDecoders(
  { chains, beams, trees, problems }: Workload,
  decoders: Decoders,
  module: DecoderModule | undefined,
  seconds: number,
): DecoderReport[] {
  const row = <Input>(
    name: string,
    inputs: readonly Input[],
    call: (input: Input) => unknown,
  ): DecoderReport => ({
    name,
    microseconds: timeCalls(inputs, call, seconds),
  });
  const optimumOf = (problem: JointProblem): number => solveExactly(problem, decoders).bound;
  const optima = problems.map(optimumOf);
  const jointQuality = (decode: JointDecoder): Quality =>
    qualityOf(
      problems.map((problem) => assessAnswer(problem, decode(problem)).objective),
      optima,
    );
  const graphs = problems.map((problem) => decoders.factorGraph(problem, { prune: true }));
  const packed = problems.map((problem) => decoders.pack([problem]));

  const tableRows = (): DecoderReport[] => [
    {
      ...row("beam-search", beams, (beam) => decoders.beamSearch(beam)),
      quality: qualityOf(
        beams.map((beam) => decoders.beamSearch(beam)[0]!.score),
        beams.map((beam) => optimumOf(problemOfBeam(beam))),
      ),
    },
    row("crf-viterbi", chains, ({ scores }) => decoders.bestPaths(scores)),
    row("crf-best-paths", chains, ({ scores }) => decoders.bestPaths(scores, BEST_PATHS)),
    row("crf-partition", chains, ({ scores }) => decoders.logPartition(scores)),
    row("crf-token-marginals", chains, ({ scores }) => decoders.tokenMarginals(scores)),
    row("crf-span-marginals", chains, ({ scores, spans }) => decoders.spanMarginals(scores, spans)),
  ];
  const rows: DecoderReport[] = [
    ...DECODER_NAMES.map((decoder) => {
      const decode: JointDecoder = (problem) => decoders.decode(problem, { decoder });
      return { ...row(decoder, problems, decode), quality: jointQuality(decode) };
    }),
    {
      ...row("joint-packed", packed, (tables) => decoders.decodePacked(tables)),
      quality: qualityOf(
        packed.map((tables) => decoders.decodePacked(tables).outcomes[0]!.objective),
        optima,
      ),
    },
    {
      ...row("solve-graph", graphs, (graph) => decoders.solveGraph(graph)),
      quality: qualityOf(
        graphs.map((graph) => decoders.solveGraph(graph).objective),
        optima,
      ),
    },
    ...(chains.length > 0 ? tableRows() : []),
    ...(trees.length > 0 ? [row("tree", trees, (tree) => decoders.bestTree(tree))] : []),
  ];
  if (!module) return rows;
  const { times, objectives } = measureModule(module, problems, (copies, call) =>
    row("module", copies, call),
  );
  return [{ ...times, quality: qualityOf(objectives, optima) }, ...rows];
}

function qualityOf(objectives: readonly number[], optima: readonly number[]): Quality {
  const gaps = optima.map((optimum, index) =>
    isSameObjective(optimum, objectives[index]!) ? 0 : optimum - objectives[index]!,
  );
  return {
    optimalShare: mean(gaps.map((gap) => Number(gap === 0))),
    meanGap: mean(gaps),
    maxGap: gaps.reduce((greatest, gap) => Math.max(greatest, gap)),
  };
}
