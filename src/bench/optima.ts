import type { BeamScores, Decoders, JointProblem, JointSolution } from "../decode/index.js";
import { times } from "../random.js";
import { sum } from "./statistics.js";

/**
 * Finds a problem's optimum, with a hundred times the default budget. If even that runs out, gaps are
 * measured from the bound.
 */
export function solveExactly(problem: JointProblem, decoders: Decoders): JointSolution {
  return decoders.decode(problem, { budget: 10_000_000 });
}

/** The joint problem with the same answers as a beam table: one frame, whose roles are all core. */
export function problemOfBeam({ roleCount, spans, scores }: BeamScores): JointProblem {
  const empty = (role: number): number => scores[role * (spans.length + 1)]!;
  const candidates = times(roleCount, (role) =>
    spans.map((span, index) => ({
      role,
      spans: [span],
      score: scores[role * (spans.length + 1) + index + 1]! - empty(role),
    })),
  ).flat();
  const score = sum(times(roleCount, empty));
  return { targets: [{ frames: [{ score, roles: times(roleCount, () => ({ core: true })), candidates }] }] };
}

/** Whether two objectives differ by no more than the order of a sum can explain. */
export function isSameObjective(one: number, other: number): boolean {
  return Math.abs(one - other) <= 1e-7 * (Math.min(Math.abs(one), Math.abs(other)) + 1);
}
