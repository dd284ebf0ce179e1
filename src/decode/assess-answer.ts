import type { JointSolution } from "./joint.js";
import type { JointCandidate, JointFrame, JointProblem } from "./joint-problem.js";

export type JointAnswer = Pick<JointSolution, "targets">;

/**
 * Scores an answer to a joint problem. One that breaks a constraint scores -Infinity, and `fault` names the
 * first that it breaks.
 */
export function assessAnswer(
  problem: JointProblem,
  answer: JointAnswer,
): { objective: number; fault?: string } {
  const faulty = (fault: string) => ({ objective: -Infinity, fault });
  if (answer.targets.length !== problem.targets.length)
    return faulty(`it has ${answer.targets.length} targets, and the problem has ${problem.targets.length}`);
  const typesOfSpans = new Map<string, number>();
  let objective = 0;
  for (const [target, choice] of answer.targets.entries()) {
    const frame = problem.targets[target]!.frames[choice.frame];
    if (!frame) return faulty(`target ${target} has no frame ${choice.frame}`);
    objective += frame.score;
    for (const [place, index] of choice.candidates.entries()) {
      const candidate = frame.candidates[index];
      if (!candidate) return faulty(`frame ${choice.frame} of target ${target} has no candidate ${index}`);
      for (const earlier of choice.candidates.slice(0, place)) {
        const conflict = conflictOf(frame, frame.candidates[earlier]!, candidate);
        if (conflict) return faulty(`candidates ${earlier} and ${index} of target ${target} ${conflict}`);
      }
      objective += candidate.score;
      const { entityType } = frame.roles[candidate.role]!;
      if (entityType === undefined) continue;
      for (const { start, end } of candidate.spans) {
        const span = `the span from ${start} to ${end}`;
        if ((typesOfSpans.get(span) ?? entityType) !== entityType)
          return faulty(`in target ${target} and an earlier one, ${span} fills roles of two entity types`);
        typesOfSpans.set(span, entityType);
      }
    }
  }
  return { objective };
}

function conflictOf(
  { roles, excludes }: JointFrame,
  one: JointCandidate,
  other: JointCandidate,
): string | undefined {
  if (one.spans.some(({ start, end }) => other.spans.some((span) => start < span.end && span.start < end)))
    return "overlap";
  if (one.role === other.role) return roles[one.role]!.core ? "fill the same core role" : undefined;
  const areExclusive = excludes?.some((pair) => pair.includes(one.role) && pair.includes(other.role));
  return areExclusive ? "fill roles that exclude each other" : undefined;
}
