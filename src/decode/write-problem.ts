// Checks a joint problem and writes it as the records of assembly/joint/problem.ts.
import { badInteger, badList, checkSize, isIndex } from "./checks.js";
import type { JointFrame, JointProblem } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { badCandidate, badFrame, badFrames, checkPieces, frameName } from "./problem-faults.js";
import type { TokenRange } from "./range.js";
import type { Address, Wasm } from "./wasm.js";

/** The sizes of the records, in 32-bit words. */
const FRAME_SIZE = 6;
const CANDIDATE_SIZE = 8;

/** Every table has room for this many records at first, which is enough for nearly any real sentence. */
const FIRST_ROOM = 1024;

/**
 * Writes a problem into WASM memory. With `prune`, candidates that do not score above 0 are left out, and
 * their spans are not read. No constraint requires a candidate, so some optimum does without them.
 *
 * Reading the caller's objects costs more than solving, so they are not counted first: writing starts again
 * with more room when a table is full.
 */
export function writeProblem(wasm: Wasm, problem: JointProblem, prune: boolean, room = FIRST_ROOM): Address {
  const { targets } = problem;
  if (!Array.isArray(targets)) throw badList("targets", targets);
  const frames = wasm.exports.reserve(4 * (room * (FRAME_SIZE + CANDIDATE_SIZE + 4) + 1)) >> 2;
  const candidates = frames + FRAME_SIZE * room;
  const pairs = candidates + CANDIDATE_SIZE * room;
  const pieces = pairs + 2 * room;
  const firstFrame = pieces + room;
  const { ints, doubles } = wasm.views();

  const { graphScore, tokens } = LIMITS;

  // This loop takes half of a real decode's time, so its checks are inlined, and `| 0` tells V8 that a sum is
  // a 32-bit integer.
  let frameCount = 0;
  let candidateCount = 0;
  let pairCount = 0;
  let pieceCount = 0;
  for (let t = 0; t < targets.length; t++) {
    const options: readonly JointFrame[] = targets[t]!.frames;
    if (!Array.isArray(options) || options.length === 0) throw badFrames(options, t);
    ints[(firstFrame + t) | 0] = frameCount;
    for (let f = 0; f < options.length; f++) {
      const frame: JointFrame = options[f]!;
      const { roles, candidates: offered, excludes } = frame;
      if (!isListWithin(roles, LIMITS.roles) || !isListWithin(offered, LIMITS.candidatesPerFrame))
        throw badFrame(frame, t, f);
      if (typeof frame.score !== "number" || !(Math.abs(frame.score) <= graphScore))
        throw badFrame(frame, t, f);
      if (frameCount === room) return rewrite(wasm, problem, prune, room);
      const record = (frames + FRAME_SIZE * frameCount++) | 0;
      doubles[record >> 1] = frame.score;
      ints[(record + 2) | 0] = candidateCount;
      for (let c = 0; c < offered.length; c++) {
        const { role, spans, score } = offered[c]!;
        if (typeof score !== "number" || !(Math.abs(score) <= graphScore)) throw badCandidate(frame, t, f, c);
        if ((role | 0) !== role || role < 0 || role >= roles.length) throw badCandidate(frame, t, f, c);
        if (prune && score <= 0) continue;
        if (!Array.isArray(spans)) throw badCandidate(frame, t, f, c);
        // Each candidate has a piece, so the candidates have room if the pieces do.
        if (pieceCount + spans.length > room) return rewrite(wasm, problem, prune, room);
        const { core, entityType } = roles[role]!;
        if (entityType !== undefined && !isIndex(entityType, LIMITS.integer))
          throw badCandidate(frame, t, f, c);
        const at = (candidates + CANDIDATE_SIZE * candidateCount++) | 0;
        doubles[at >> 1] = score;
        ints[(at + 2) | 0] = c;
        ints[(at + 3) | 0] = pieceCount;
        ints[(at + 4) | 0] = role;
        ints[(at + 5) | 0] = core ? 1 : 0;
        ints[(at + 6) | 0] = entityType ?? -1;
        for (let p = 0; p < spans.length; p++) {
          const { start, end } = spans[p] as TokenRange;
          if ((start | 0) !== start || (end | 0) !== end || start < 0 || start >= end || end > tokens)
            throw badCandidate(frame, t, f, c);
          ints[(pieces + pieceCount++) | 0] = (start << 16) | end;
        }
        ints[(at + 7) | 0] = pieceCount;
        if (spans.length !== 1) checkPieces(spans, t, f, c);
      }
      ints[(record + 3) | 0] = candidateCount;
      ints[(record + 4) | 0] = pairCount;
      if (excludes && excludes.length !== 0) {
        if (!Array.isArray(excludes)) throw badList(`${frameName(t, f)}.excludes`, excludes);
        if (pairCount + excludes.length > room) return rewrite(wasm, problem, prune, room);
        pairCount += writeExcludes(frame, ints, pairs + 2 * pairCount, t, f);
      }
      ints[(record + 5) | 0] = pairCount;
    }
  }
  ints[firstFrame + targets.length] = frameCount;
  return wasm.exports.newProblem(
    targets.length,
    4 * firstFrame,
    4 * frames,
    4 * candidates,
    4 * pairs,
    4 * pieces,
  );
}

function isListWithin(list: readonly unknown[], limit: number): boolean {
  return Array.isArray(list) && list.length <= limit;
}

/**
 * Counts a problem that did not fit, refuses it if it is too large, and writes it again with enough room.
 * Malformed parts are skipped here, and reported by `writeProblem`.
 */
function rewrite(wasm: Wasm, problem: JointProblem, prune: boolean, room: number): Address {
  let variables = 0;
  let pairs = 0;
  let pieces = 0;
  for (const { frames } of problem.targets) {
    for (const { candidates, excludes } of Array.isArray(frames) ? (frames as JointFrame[]) : []) {
      const offered: JointFrame["candidates"] = Array.isArray(candidates) ? candidates : [];
      variables += 1 + offered.length;
      checkSize("frames and candidates", variables, LIMITS.variables);
      pairs += excludes?.length ?? 0;
      for (const { spans } of offered) pieces += spans?.length ?? 0;
    }
  }
  checkSize("excludes pairs", pairs, LIMITS.literals);
  checkSize("spans", pieces, LIMITS.literals);
  return writeProblem(wasm, problem, prune, Math.max(2 * room, variables, pairs, pieces));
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
    if (pair?.length !== 2)
      throw new RangeError(`Expected ${frameName(t, f)}.excludes[${i}] to be a pair of roles.`);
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
