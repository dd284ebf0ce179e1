import type { JointProblem } from "./joint-problem.js";

/** A deep copy of a problem with only its documented fields, to hand to a user's decoder or write to a file. */
export function copyProblem({ targets }: JointProblem): JointProblem {
  return {
    targets: targets.map(({ frames }) => ({
      frames: frames.map(({ score, roles, excludes = [], candidates }) => ({
        score,
        roles: roles.map(({ core, entityType }) =>
          entityType === undefined ? { core } : { core, entityType },
        ),
        excludes: excludes.map(([one, other]) => [one, other] as const),
        candidates: candidates.map(({ role, spans, score }) => ({
          role,
          spans: spans.map(({ start, end }) => ({ start, end })),
          score,
        })),
      })),
    })),
  };
}
