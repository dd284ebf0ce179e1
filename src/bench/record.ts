import {
  type BeamScores,
  type CrfScores,
  Decoders,
  type TokenRange,
  type TreeScores,
} from "../decode/index.js";
import { type AnalyserSetup, startAnalyser } from "../host/start-analyser.js";
import type { SentenceJob } from "../parser/analysis.js";
import { tapDecoders } from "./tap-decoders.js";
import type { Workload } from "./workload.js";

/** The floor on a probability before its logarithm is taken, so that one that underflowed to 0 stays finite. */
const SMALLEST = 1e-9;

/** Runs a bundle on some sentences, and keeps what it gives the decoders. */
export async function recordWorkload(setup: AnalyserSetup, jobs: readonly SentenceJob[]): Promise<Workload> {
  const { chains, trees, problems }: Omit<Workload, "name" | "beams"> = {
    chains: [],
    trees: [],
    problems: [],
  };
  const analyser = await startAnalyser(setup, {
    decoders: (decoders) =>
      tapDecoders(decoders, (method, [scores, spans]) => {
        if (method === "spanMarginals")
          chains.push({ scores: scores as CrfScores, spans: spans as TokenRange[] });
        if (method === "bestTree") trees.push(scores as TreeScores);
      }),
    jointDecoder: (decode) => (problem) => {
      problems.push(problem.toObjects());
      return decode(problem);
    },
  });
  for (const job of jobs) await analyser.analyse(job);
  const decoders = await Decoders.load();
  return { name: "real", chains, beams: chains.map((chain) => beamOf(chain, decoders)), trees, problems };
}

/**
 * Makes a table for beam search, which the default model does not use itself. A span's score for a role is
 * the log-odds of that role against no role, from the CRF's span marginals.
 */
function beamOf({ scores: crf, spans }: Workload["chains"][number], decoders: Decoders): BeamScores {
  const { roleCount } = crf;
  const logarithms = decoders
    .spanMarginals(crf, spans)
    .map((marginal) => Math.log(Math.max(marginal, SMALLEST)));
  const scores = new Float32Array(roleCount * (spans.length + 1));
  for (let span = 0; span < spans.length; span++) {
    const row = span * (roleCount + 1);
    for (let role = 0; role < roleCount; role++)
      scores[role * (spans.length + 1) + span + 1] = logarithms[row + role + 1]! - logarithms[row]!;
  }
  return { roleCount, spans, scores };
}
