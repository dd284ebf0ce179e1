import { assessAnswer, type JointAnswer } from "../../decode/assess-answer.js";
import type { JointGraph, JointProblem } from "../../decode/index.js";

/** The objective of a peer's values for a graph's variables, once rounded, or -Infinity if they break a constraint. */
export function scoreValues(
  problem: JointProblem,
  { variables }: JointGraph,
  values: ArrayLike<number>,
): number {
  const chosen = variables.filter((_, variable) => values[variable]! > 0.5);
  const frames = chosen.filter(({ candidate }) => candidate === undefined);
  const targets: JointAnswer["targets"] = frames.map(({ frame }) => ({ frame, candidates: [] }));
  for (const { target, frame, candidate } of chosen) {
    if (frames[target]?.target !== target || frames[target].frame !== frame) return -Infinity;
    if (candidate !== undefined) targets[target]!.candidates.push(candidate);
  }
  return assessAnswer(problem, { targets }).objective;
}
