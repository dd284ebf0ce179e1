// Checks a joint problem and writes it as the records of assembly/joint/problem.ts.
import { badGraphScore, badInteger, badList, checkList, checkSize, isGraphScore, isIndex } from "./checks.js";
import type { JointFrame, JointProblem } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { badRange, isRange, type Range } from "./range.js";
import type { Address, Wasm } from "./wasm.js";

/** The sizes of the records, and the places of the fields that are read back, in 32-bit words. */
export const FRAME = { size: 6, firstCandidate: 2, endCandidate: 3 } as const;
export const CANDIDATE = { size: 8, index: 2 } as const;

export interface PackedProblem {
  address: Address;
  /** Where the tables begin, in words. */
  firstFrame: number;
  frames: number;
  candidates: number;
}

/**
 * With `prune`, candidates that do not score above 0 are left out, and their spans are not read. No
 * constraint ever calls for a candidate, so some optimum does without them.
 *
 * Visiting the caller's objects costs more than solving, so each candidate is visited once: there is room
 * for one span each and `spareSpans` more, and packing starts again with more room if that is too little.
 */
export function packProblem(
  wasm: Wasm,
  problem: JointProblem,
  prune: boolean,
  spareSpans = 256,
): PackedProblem {
  const { targets } = problem;
  const size = measure(problem);
  const words = FRAME.size * size.frames + CANDIDATE.size * size.candidates + targets.length + 1;
  const pieceRoom = size.candidates + spareSpans;
  const frames = wasm.exports.reserve(4 * (words + 2 * size.pairs + pieceRoom)) >> 2;
  const candidates = frames + FRAME.size * size.frames;
  const firstFrame = candidates + CANDIDATE.size * size.candidates;
  const pairs = frames + words;
  const pieces = pairs + 2 * size.pairs;
  const { ints, doubles } = wasm.views();

  let frameCount = 0;
  let candidateCount = 0;
  let pairCount = 0;
  let pieceCount = 0;
  for (let t = 0; t < targets.length; t++) {
    ints[firstFrame + t] = frameCount;
    const options = targets[t]!.frames;
    for (let f = 0; f < options.length; f++) {
      const frame = options[f]!;
      const { roles, candidates: offered } = frame;
      const record = frames + FRAME.size * frameCount++;
      if (!isGraphScore(frame.score)) throw badGraphScore(`${frameName(t, f)}.score`, frame.score);
      doubles[record >> 1] = frame.score;
      ints[record + 2] = candidateCount;
      for (let c = 0; c < offered.length; c++) {
        const { role, spans, score } = offered[c]!;
        if (!isGraphScore(score)) throw badGraphScore(`${candidateName(t, f, c)}.score`, score);
        if (!isIndex(role, roles.length))
          throw badInteger(`${candidateName(t, f, c)}.role`, role, 0, roles.length - 1);
        if (prune && score <= 0) continue;
        if (!Array.isArray(spans)) throw badList(`${candidateName(t, f, c)}.spans`, spans);
        if (pieceCount + spans.length > pieceRoom) {
          checkSize("spans", pieceCount + spans.length, LIMITS.literals);
          return packProblem(wasm, problem, prune, 4 * pieceRoom);
        }
        for (let p = 0; p < spans.length; p++) {
          const { start, end } = spans[p] as Range;
          if (!isRange(start, end, LIMITS.tokens))
            throw badRange(`${candidateName(t, f, c)}.spans[${p}]`, spans[p]!, LIMITS.tokens);
          ints[pieces + pieceCount + p] = (start << 16) | end;
        }
        if (spans.length !== 1) checkPieces(spans, t, f, c);
        const { core, entityType } = roles[role]!;
        if (entityType !== undefined && !isIndex(entityType, LIMITS.integer)) {
          throw badInteger(`${frameName(t, f)}.roles[${role}].entityType`, entityType, 0, LIMITS.integer - 1);
        }
        const at = candidates + CANDIDATE.size * candidateCount++;
        doubles[at >> 1] = score;
        ints[at + 2] = c;
        ints[at + 3] = role;
        ints[at + 4] = core ? 1 : 0;
        ints[at + 5] = entityType ?? -1;
        ints[at + 6] = pieceCount;
        pieceCount += spans.length;
        ints[at + 7] = pieceCount;
      }
      ints[record + 3] = candidateCount;
      ints[record + 4] = pairCount;
      if (frame.excludes) pairCount += writeExcludes(frame, ints, pairs + 2 * pairCount, t, f);
      ints[record + 5] = pairCount;
    }
  }
  ints[firstFrame + targets.length] = frameCount;
  const address = wasm.exports.newProblem(
    targets.length,
    4 * firstFrame,
    4 * frames,
    4 * candidates,
    4 * pairs,
    4 * pieces,
  );
  return { address, firstFrame, frames, candidates };
}

function measure({ targets }: JointProblem) {
  checkList("targets", targets);
  let frameCount = 0;
  let candidateCount = 0;
  let pairs = 0;
  for (let t = 0; t < targets.length; t++) {
    const { frames } = targets[t]!;
    if (!Array.isArray(frames)) throw badList(`targets[${t}].frames`, frames);
    if (frames.length === 0) throw new RangeError(`Expected targets[${t}] to have a frame, but it has none.`);
    frameCount += frames.length;
    for (let f = 0; f < frames.length; f++) {
      const { roles, candidates, excludes } = frames[f] as JointFrame;
      if (!Array.isArray(roles)) throw badList(`${frameName(t, f)}.roles`, roles);
      if (!Array.isArray(candidates)) throw badList(`${frameName(t, f)}.candidates`, candidates);
      checkSize("roles in a frame", roles.length, LIMITS.roles);
      checkSize("candidates in a frame", candidates.length, LIMITS.candidatesPerFrame);
      candidateCount += candidates.length;
      if (excludes) pairs += excludes.length;
    }
  }
  checkSize("frames and candidates", frameCount + candidateCount, LIMITS.variables);
  checkSize("excludes pairs", pairs, LIMITS.literals);
  return { frames: frameCount, candidates: candidateCount, pairs };
}

function checkPieces(spans: readonly Range[], t: number, f: number, c: number): void {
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

/** Returns the number of pairs written. A role paired with itself constrains nothing. */
function writeExcludes(
  { roles, excludes = [] }: JointFrame,
  into: Int32Array,
  at: number,
  t: number,
  f: number,
): number {
  let count = 0;
  for (let i = 0; i < excludes.length; i++) {
    const pair = excludes[i]!;
    for (let side = 0; side < 2; side++) {
      const role = pair[side]!;
      if (!isIndex(role, roles.length))
        throw badInteger(`${frameName(t, f)}.excludes[${i}][${side}]`, role, 0, roles.length - 1);
      into[at + 2 * count + side] = role;
    }
    if (pair[0] !== pair[1]) count++;
  }
  return count;
}

function frameName(target: number, frame: number): string {
  return `targets[${target}].frames[${frame}]`;
}

function candidateName(target: number, frame: number, candidate: number): string {
  return `${frameName(target, frame)}.candidates[${candidate}]`;
}
