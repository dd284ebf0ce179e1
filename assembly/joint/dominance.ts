// The first shortcut, which solves one target in one pass. A trained model's candidates are mostly the right
// arguments, with a few low-scoring ones that conflict with them. Each candidate that is dropped is charged
// to a kept one that it conflicts with. If no kept candidate is charged more than its own score, swapping it
// for those it displaced cannot gain, which proves the kept set optimal.
import { allocate, Vector } from "../vector";
import { Choice } from "./choice";
import { Candidate, endOf, Frame, Problem, startOf, UNTYPED } from "./problem";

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
  /** The score of the targets solved so far. */
  total: f64 = 0;
  /** False when the answers so far are sure not to clash in entity type. */
  mayClash: bool = false;
  /** A hash table of the pieces that kept candidates have given an entity type: the slots in use, and their types. */
  private usedSlots: u64 = 0;
  private slotTypes: Vector<i32> = allocate<i32>(BITS);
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
    this.total += best;
    return true;
  }

  /** Counts in the answer that another solver gave for a target. */
  adopt(target: i32, choice: Choice): void {
    const frame = this.problem.frame(choice.frames[target]);
    this.total += frame.score;
    for (let c = frame.firstCandidate; c < frame.endCandidate; c++) {
      const candidate = this.problem.candidate(c);
      const value = choice.solution.values[c];
      this.total += f64(value) * candidate.score;
      if (candidate.entityType !== UNTYPED && value !== 0) this.noteTypes(candidate);
    }
  }

  /** Sets the values of a frame's candidates, and gives its best score, or -Infinity if it has no proof. */
  @inline
  private settle(frame: Frame, values: Vector<i8>): f64 {
    const problem = this.problem;
    const pieces = problem.pieces;
    const hasPairs = frame.endPair > frame.firstPair;
    let count = 0;
    let sum = frame.score;
    // Every token and barred role of any candidate that was kept. A candidate that has none of them has no conflict.
    let allTokens: u64 = 0;
    let allBarred: u64 = 0;
    const all = this.kept;
    let candidate = problem.candidate(frame.firstCandidate);
    for (let c = frame.firstCandidate, end = frame.endCandidate; c < end; c++, candidate = candidate.next) {
      const role = candidate.role;
      const score = candidate.score;
      let piece = pieces[candidate.firstPiece];
      let tokens = tokensOf(piece);
      let greatest = role | endOf(piece);
      for (let p = candidate.firstPiece + 1; p < candidate.endPiece; p++) {
        piece = pieces[p];
        tokens |= tokensOf(piece);
        greatest |= endOf(piece);
      }
      if (greatest >= BITS) return -Infinity;

      let conflicting = count;
      let conflicts = 0;
      const rivals = ((allTokens & tokens) | ((allBarred >> u64(role)) & 1)) === 0 ? 0 : count;
      // The latest first, since the candidates of one span usually follow each other.
      for (let k = rivals - 1; k >= 0; k--) {
        const kept = keptAt(all, k);
        if (((kept.tokens & tokens) | ((kept.barred >> u64(role)) & 1)) === 0) continue;
        conflicts++;
        conflicting = k;
        if (kept.charge + score <= kept.score) break;
        // Kept candidates do not overlap, so one that has all these tokens leaves only the role to conflict.
        if (((tokens & ~kept.tokens) | ((allBarred >> u64(role)) & 1)) === 0) break;
      }
      const place = keptAt(all, conflicting);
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
      const barred = (u64(candidate.core) << u64(role)) | (hasPairs ? this.excludedBy(frame, role) : 0);
      allTokens |= tokens;
      allBarred |= barred;
      if (candidate.entityType !== UNTYPED) this.noteTypes(candidate);
      place.tokens = tokens;
      place.barred = barred;
      place.score = score;
      place.candidate = c;
      values[c] = 1;
      sum += score;
    }
    return sum;
  }

  /** Two pieces that share a slot may raise a false alarm, which only costs the exact check. */
  @inline
  private noteTypes(candidate: Candidate): void {
    const type = candidate.entityType;
    for (let p = candidate.firstPiece; p < candidate.endPiece; p++) {
      const slot = (this.problem.pieces[p] * 0x9e3779b1) >> 26;
      if (((this.usedSlots >> u64(slot)) & 1) !== 0 && this.slotTypes[slot] !== type) this.mayClash = true;
      this.usedSlots |= u64(1) << u64(slot);
      this.slotTypes[slot] = type;
    }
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
}

function keptAt(records: Vector<u8>, index: i32): Kept {
  return changetype<Kept>(records.address(index * i32(offsetof<Kept>())));
}

/** The tokens of a piece that ends before token 64. */
function tokensOf(piece: u32): u64 {
  return (u64(1) << u64(endOf(piece))) - (u64(1) << u64(startOf(piece)));
}
