// Says what is wrong with a part of a joint problem that `writeProblem` has refused.
import { badGraphScore, badInteger, badList, badSize, isGraphScore, isIndex } from "./checks.js";
import type { JointFrame } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { badRange, isRange, type TokenRange } from "./range.js";

export function badFrames(frames: unknown, t: number): Error {
  if (!Array.isArray(frames)) return badList(`targets[${t}].frames`, frames);
  return new RangeError(`Expected targets[${t}] to have a frame, but it has none.`);
}

export function badFrame({ roles, candidates, score }: JointFrame, t: number, f: number): Error {
  if (!Array.isArray(roles)) return badList(`${frameName(t, f)}.roles`, roles);
  if (!Array.isArray(candidates)) return badList(`${frameName(t, f)}.candidates`, candidates);
  if (!isGraphScore(score)) return badGraphScore(`${frameName(t, f)}.score`, score);
  return roles.length > LIMITS.roles
    ? badSize("roles in a frame", roles.length, LIMITS.roles)
    : badSize("candidates in a frame", candidates.length, LIMITS.candidatesPerFrame);
}

export function badCandidate({ roles, candidates }: JointFrame, t: number, f: number, c: number): Error {
  const name = candidateName(t, f, c);
  const { role, spans, score } = candidates[c]!;
  if (!isGraphScore(score)) return badGraphScore(`${name}.score`, score);
  if (!isIndex(role, roles.length)) return badInteger(`${name}.role`, role, 0, roles.length - 1);
  if (!Array.isArray(spans)) return badList(`${name}.spans`, spans);
  const piece = spans.findIndex(({ start, end }: TokenRange) => !isRange(start, end, LIMITS.tokens));
  if (piece >= 0) return badRange(`${name}.spans[${piece}]`, spans[piece], LIMITS.tokens);
  const { entityType } = roles[role]!;
  return badInteger(`${frameName(t, f)}.roles[${role}].entityType`, entityType, 0, LIMITS.integer - 1);
}

export function checkPieces(spans: readonly TokenRange[], t: number, f: number, c: number): void {
  if (spans.length === 0)
    throw new RangeError(`Expected ${candidateName(t, f, c)} to have a span, but it has none.`);
  for (let i = 1; i < spans.length; i++) {
    for (let j = 0; j < i; j++) {
      if (spans[i]!.start < spans[j]!.end && spans[j]!.start < spans[i]!.end) {
        throw new RangeError(
          `Expected the spans of ${candidateName(t, f, c)} not to overlap, but ${j} and ${i} do.`,
        );
      }
    }
  }
}

export function frameName(target: number, frame: number): string {
  return `targets[${target}].frames[${frame}]`;
}

function candidateName(target: number, frame: number, candidate: number): string {
  return `${frameName(target, frame)}.candidates[${candidate}]`;
}
