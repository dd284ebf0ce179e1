import { allocate, Vector } from "../vector";
import { endOf, Frame, Problem, startOf } from "./problem";

export const MAX_CANDIDATES = 64;

/**
 * `Problem.conflict` for every pair of a small frame's candidates, eight pairs at a time. Candidates are
 * ranked heaviest first, and a set of them has one bit for each rank.
 */
@unmanaged
export class ConflictGraph {
  /** The set of all the frame's candidates. */
  all: u64 = 0;
  /** [ranks]: the candidate, its score, and its neighbours, which are the candidates that it conflicts with. */
  candidates: Vector<i32> = allocate<i32>(MAX_CANDIDATES);
  scores: Vector<f64> = allocate<f64>(MAX_CANDIDATES);
  neighbours: Vector<u64> = allocate<u64>(MAX_CANDIDATES);
  /** [ranks]: its role, and the ends of its first piece. */
  private roles: Vector<u16> = allocate<u16>(MAX_CANDIDATES);
  private starts: Vector<u16> = allocate<u16>(MAX_CANDIDATES);
  private ends: Vector<u16> = allocate<u16>(MAX_CANDIDATES);

  build(problem: Problem, frame: Frame): void {
    const count = frame.endCandidate - frame.firstCandidate;
    this.all = count === 0 ? 0 : u64.MAX_VALUE >> u64(64 - count);
    this.rank(problem, frame);
    let inPieces: u64 = 0;
    for (let rank = 0; rank < count; rank++) {
      const candidate = problem.candidate(this.candidates[rank]);
      const bit = u64(1) << u64(rank);
      const sameRole = this.withRole(candidate.role, count) & -u64(candidate.core);
      this.neighbours[rank] = (this.overlapping(this.starts[rank], this.ends[rank], count) | sameRole) & ~bit;
      if (candidate.endPiece - candidate.firstPiece > 1) inPieces |= bit;
    }
    for (let pair = frame.firstPair; pair < frame.endPair; pair++) {
      this.connect(
        this.withRole(problem.excludes[2 * pair], count),
        this.withRole(problem.excludes[2 * pair + 1], count),
      );
    }
    for (; inPieces !== 0; inPieces &= inPieces - 1) this.connectLaterPieces(problem, inPieces, count);
  }

  /** Adds the overlaps of the pieces after its first, for the highest-ranked of some candidates that have several. */
  private connectLaterPieces(problem: Problem, inPieces: u64, count: i32): void {
    const pieces = problem.pieces;
    const own = inPieces & -inPieces;
    const candidate = problem.candidate(this.candidates[i32(ctz(own))]);
    let overlaps: u64 = 0;
    for (let p = candidate.firstPiece + 1; p < candidate.endPiece; p++) {
      const start = startOf(pieces[p]);
      const end = endOf(pieces[p]);
      overlaps |= this.overlapping(start, end, count);
      for (let rest = (inPieces ^ own) & ~overlaps; rest !== 0; rest &= rest - 1) {
        const other = problem.candidate(this.candidates[i32(ctz(rest))]);
        for (let q = other.firstPiece + 1; q < other.endPiece; q++)
          overlaps |= u64(i32(start < endOf(pieces[q])) & i32(startOf(pieces[q]) < end)) << ctz(rest);
      }
    }
    this.connect(own, overlaps);
  }

  /** Ranks each candidate by counting those that score more, which is a sort with no branch to mispredict. */
  private rank(problem: Problem, frame: Frame): void {
    const first = frame.firstCandidate;
    const end = frame.endCandidate;
    let taken: u64 = 0;
    for (let c = first; c < end; c++) {
      const candidate = problem.candidate(c);
      const score = candidate.score;
      let rank = 0;
      for (let other = first; other < end; other++) rank += i32(problem.candidate(other).score > score);
      // Candidates with equal scores take the next ranks that are free.
      rank += i32(ctz(~taken >> u64(rank)));
      taken |= u64(1) << u64(rank);
      const piece = problem.pieces[candidate.firstPiece];
      this.candidates[rank] = c;
      this.scores[rank] = score;
      this.roles[rank] = u16(candidate.role);
      this.starts[rank] = u16(startOf(piece));
      this.ends[rank] = u16(endOf(piece));
    }
  }

  @inline
  private withRole(role: i32, count: i32): u64 {
    let set: u64 = 0;
    for (let i = 0; i < count; i += 8) {
      set |= u64(i16x8.bitmask(i16x8.eq(this.roles.lanes(i), i16x8.splat(i16(role))))) << u64(i);
    }
    return set & this.all;
  }

  /** The candidates whose first piece overlaps a span. */
  @inline
  private overlapping(spanStart: i32, spanEnd: i32, count: i32): u64 {
    const start = i16x8.splat(i16(spanStart));
    const end = i16x8.splat(i16(spanEnd));
    let apart: u64 = 0;
    for (let i = 0; i < count; i += 8) {
      const lanes = v128.or(i16x8.le_u(end, this.starts.lanes(i)), i16x8.le_u(this.ends.lanes(i), start));
      apart |= u64(i16x8.bitmask(lanes)) << u64(i);
    }
    return this.all & ~apart;
  }

  /** Adds an edge from every member of one set to every member of the other. */
  private connect(some: u64, others: u64): void {
    for (let rest = some; rest !== 0; rest &= rest - 1) this.neighbours[i32(ctz(rest))] |= others;
    for (let rest = others; rest !== 0; rest &= rest - 1) this.neighbours[i32(ctz(rest))] |= some;
  }
}
