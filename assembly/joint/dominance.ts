// The first shortcut, which solves one target in one pass. A trained model's candidates are mostly the right
// arguments, with a few low-scoring ones that conflict with them. Each candidate that is dropped is charged
// to a kept one that it conflicts with. If no kept candidate is charged more than its own score, swapping it
// for those it displaced cannot gain, which proves the kept set optimal.
import { allocate, Vector } from "../vector";
import { Choice } from "./choice";
import { endOf, Frame, Problem, startOf } from "./problem";

/** Sets of tokens and of roles have this many bits. A frame that needs more is left to the other solvers. */
const BITS = 64;

@unmanaged
class Kept {
  tokens: u64 = 0;
  /** The roles that cannot be filled beside it. */
  barred: u64 = 0;
  score: f64 = 0;
  /** The most that the candidates charged to it can score together, and the tokens that they all have. */
  charge: f64 = 0;
  shared: u64 = 0;
  candidate: i32 = 0;
}

/** Every candidate must have a positive score. */
@unmanaged
export class Dominance {
  private problem: Problem;
  /** Kept candidates do not overlap, so there is at most one for each token. */
  private kept: Vector<u8> = allocate<u8>(BITS * i32(offsetof<Kept>()));

  constructor(problem: Problem) {
    this.problem = problem;
  }

  /** Writes the target's best frame and candidates into `choice`. False when it cannot prove them best. */
  @inline
  solve(target: i32, choice: Choice): bool {
    const problem = this.problem;
    let best: f64 = -Infinity;
    for (let f = problem.firstFrame[target], end = problem.firstFrame[target + 1]; f < end; f++) {
      const frame = problem.frame(f);
      if (best > -Infinity && problem.ceiling(frame) <= best) continue;
      const score = this.settle(frame, choice.solution.values);
      if (score === -Infinity) return false;
      if (score <= best) continue;
      best = score;
      choice.frames[target] = f;
    }
    return true;
  }

  /** Sets the values of a frame's candidates, and gives its best score, or -Infinity if it has no proof. */
  @inline
  private settle(frame: Frame, values: Vector<i8>): f64 {
    const problem = this.problem;
    let count = 0;
    let sum = frame.score;
    for (let c = frame.firstCandidate, end = frame.endCandidate; c < end; c++) {
      const candidate = problem.candidate(c);
      const role = candidate.role;
      const score = candidate.score;
      if (role >= BITS) return -Infinity;
      let tokens: u64 = 0;
      for (let p = candidate.firstPiece; p < candidate.endPiece; p++) {
        const piece = problem.pieces[p];
        if (endOf(piece) >= BITS) return -Infinity;
        tokens |= (u64(1) << u64(endOf(piece))) - (u64(1) << u64(startOf(piece)));
      }

      let conflicting = count;
      let conflicts = 0;
      for (let k = 0; k < count; k++) {
        const kept = this.at(k);
        if (((kept.tokens & tokens) | ((kept.barred >> u64(role)) & 1)) === 0) continue;
        conflicts++;
        conflicting = k;
        if (kept.charge + score <= kept.score) break;
      }
      const place = this.at(conflicting);
      if (conflicts === 0) {
        count++;
        place.charge = 0;
        place.shared = u64.MAX_VALUE;
      } else if (place.charge + score <= place.score) {
        place.charge += score;
        place.shared &= tokens;
        values[c] = 0;
        continue;
      } else {
        // The candidate replaces the one that it conflicts with, if it scores more and overlaps all that were
        // charged to that one.
        if (conflicts > 1 || score < place.score || (place.shared & tokens) === 0) return -Infinity;
        place.shared &= place.tokens;
        values[place.candidate] = 0;
        place.charge = place.score;
        sum -= place.score;
      }
      place.tokens = tokens;
      place.barred = (u64(candidate.core) << u64(role)) | this.excludedBy(frame, role);
      place.score = score;
      place.candidate = c;
      values[c] = 1;
      sum += score;
    }
    return sum;
  }

  @inline
  private excludedBy(frame: Frame, role: i32): u64 {
    const excludes = this.problem.excludes;
    let roles: u64 = 0;
    for (let side = 2 * frame.firstPair; side < 2 * frame.endPair; side++) {
      if (excludes[side] === role && excludes[side ^ 1] < BITS) roles |= u64(1) << u64(excludes[side ^ 1]);
    }
    return roles;
  }

  @inline
  private at(index: i32): Kept {
    return changetype<Kept>(this.kept.address(index * i32(offsetof<Kept>())));
  }
}
