// The constraints within one frame. Each is an AtMostOne over some candidates y and the frame's ¬z, so it
// also says that a candidate needs its frame.
import { FactorType } from "../ad3/graph";
import { sort } from "../sort";
import { allocate, Vector } from "../vector";
import { GraphBuilder } from "./graph-builder";
import { endOf, Frame, Problem, startOf } from "./problem";

/** The frame's variable is `z`, and its candidates' follow in order. */
export function addFrameFactors(builder: GraphBuilder, problem: Problem, frame: Frame, z: i32): void {
  const count = frame.endCandidate - frame.firstCandidate;
  if (count === 0) return;
  addOverlaps(builder, problem, frame, z);
  const roles = new RoleGroups(problem, frame, z);
  for (let first = 0; first < count; first = roles.endOfGroup(first)) {
    const end = roles.endOfGroup(first);
    if (end - first < 2) continue;
    roles.addTo(builder, first, end);
    closeUnder(builder, z);
  }
  for (let pair = frame.firstPair; pair < frame.endPair; pair++) {
    addExcludes(builder, roles, problem.excludes[2 * pair], problem.excludes[2 * pair + 1], z);
  }
}

function closeUnder(builder: GraphBuilder, z: i32): void {
  builder.addNegated(z);
  builder.close(FactorType.AtMostOne);
}

/** One factor for each maximal set of pieces that share a token, found by a sweep from the left. */
function addOverlaps(builder: GraphBuilder, problem: Problem, frame: Frame, z: i32): void {
  const firstPiece = problem.candidate(frame.firstCandidate).firstPiece;
  // piece << 32 | variable. The first `open` entries are reused for the pieces that cover the current token.
  const keys = allocate<u64>(problem.candidate(frame.endCandidate - 1).endPiece - firstPiece);
  let count = 0;
  for (let c = frame.firstCandidate; c < frame.endCandidate; c++) {
    const candidate = problem.candidate(c);
    for (let p = candidate.firstPiece; p < candidate.endPiece; p++) {
      keys[count++] = (u64(problem.pieces[p]) << 32) | u64(z + 1 + c - frame.firstCandidate);
    }
  }
  sort(keys, count);
  let open = 0;
  let firstEnd = i32.MAX_VALUE;
  for (let next = 0; next <= count; next++) {
    const start = next < count ? startOf(u32(keys[next] >> 32)) : i32.MAX_VALUE;
    if (start >= firstEnd) {
      const members = open;
      open = 0;
      firstEnd = i32.MAX_VALUE;
      for (let i = 0; i < members; i++) {
        builder.add(i32(keys[i]));
        const end = endOf(u32(keys[i] >> 32));
        if (end <= start) continue;
        keys[open++] = keys[i];
        firstEnd = min(firstEnd, end);
      }
      closeUnder(builder, z);
    }
    if (next === count) break;
    firstEnd = min(firstEnd, endOf(u32(keys[next] >> 32)));
    keys[open++] = keys[next];
  }
}

/**
 * Adds the factors for two roles that exclude each other. A role that is not core may repeat, so each of its
 * candidates gets a factor of its own.
 */
function addExcludes(builder: GraphBuilder, roles: RoleGroups, one: i32, other: i32, z: i32): void {
  const firstOfOther = roles.find(other);
  for (let a = roles.find(one); roles.has(a, one); a = roles.endOfGroup(a)) {
    for (let b = firstOfOther; roles.has(b, other); b = roles.endOfGroup(b)) {
      roles.addTo(builder, a, roles.endOfGroup(a));
      roles.addTo(builder, b, roles.endOfGroup(b));
      closeUnder(builder, z);
    }
  }
}

/** A frame's candidates in order of role. A group is all those of a core role, or a single other one. */
@unmanaged
class RoleGroups {
  private count: i32;
  /** role << 33 | core << 32 | variable */
  private keys: Vector<u64>;

  constructor(problem: Problem, frame: Frame, z: i32) {
    const count = frame.endCandidate - frame.firstCandidate;
    this.count = count;
    this.keys = allocate<u64>(count);
    for (let i = 0; i < count; i++) {
      const candidate = problem.candidate(frame.firstCandidate + i);
      this.keys[i] = (u64(2 * candidate.role + candidate.core) << 32) | u64(z + 1 + i);
    }
    sort(this.keys, count);
  }

  has(index: i32, role: i32): bool {
    return index < this.count && i32(this.keys[index] >> 33) === role;
  }

  find(role: i32): i32 {
    let index = 0;
    while (index < this.count && !this.has(index, role)) index++;
    return index;
  }

  endOfGroup(first: i32): i32 {
    const key = this.keys[first];
    let end = first + 1;
    if (((key >> 32) & 1) !== 0) while (this.has(end, i32(key >> 33))) end++;
    return end;
  }

  addTo(builder: GraphBuilder, first: i32, end: i32): void {
    for (let i = first; i < end; i++) builder.add(i32(this.keys[i]));
  }
}
