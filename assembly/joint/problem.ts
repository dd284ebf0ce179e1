// The joint problem (Yang and Mitchell 2017, Section 6) ranges over the ways to give each target one frame
// and some of that frame's candidate arguments, such that no two candidates conflict (within a frame) or
// clash (in entity type). A solution scores the sum of what it chooses (Equation 8, with the empty role
// folded in). src/decode/write-problem.ts and packed-reader.ts write the records.
import { Vector } from "../vector";

export const UNTYPED = -1;

@unmanaged
export class Frame {
  score: f64 = 0;
  firstCandidate: i32 = 0;
  endCandidate: i32 = 0;
  /** Its part of `Problem.excludes`. */
  firstPair: i32 = 0;
  endPair: i32 = 0;
}

@unmanaged
export class Candidate {
  score: f64 = 0;
  /** Its place in the caller's list: that of its frame, or the whole packed table. */
  index: i32 = 0;
  firstPiece: i32 = 0;
  /** The last four fields are in the order of a packed row. */
  role: i32 = 0;
  /** 1 when its role may be filled only once. */
  core: i32 = 0;
  entityType: i32 = 0;
  endPiece: i32 = 0;

  /** The record after this one. */
  @inline
  get next(): Candidate {
    return changetype<Candidate>(changetype<usize>(this) + offsetof<Candidate>());
  }
}

/** A piece is one span of a candidate, packed as start << 16 | end, in tokens. */
export function startOf(piece: u32): i32 {
  return i32(piece >> 16);
}

export function endOf(piece: u32): i32 {
  return i32(piece & 0xffff);
}

@unmanaged
export class Problem {
  constructor(
    public targetCount: i32,
    /** [targets + 1] */
    public firstFrame: Vector<i32>,
    private frames: usize,
    public candidates: usize,
    /** [pairs, 2]: two different roles. */
    public excludes: Vector<i32>,
    public pieces: Vector<u32>,
  ) {}

  @inline
  frame(index: i32): Frame {
    return changetype<Frame>(this.frames + usize(index) * offsetof<Frame>());
  }

  @inline
  candidate(index: i32): Candidate {
    return changetype<Candidate>(this.candidates + usize(index) * offsetof<Candidate>());
  }

  @inline
  get frameCount(): i32 {
    return this.firstFrame[this.targetCount];
  }

  /** The index of a target's first candidate. For `targetCount` it gives the number of all candidates. */
  firstCandidate(target: i32): i32 {
    return target === 0 ? 0 : this.frame(this.firstFrame[target] - 1).endCandidate;
  }

  /** The most candidates that any frame has. */
  widestFrame(): i32 {
    let widest = 0;
    for (let f = 0; f < this.frameCount; f++) {
      widest = max(widest, this.frame(f).endCandidate - this.frame(f).firstCandidate);
    }
    return widest;
  }

  /** A bound on what a frame can score with its candidates. */
  ceiling(frame: Frame): f64 {
    let sum = frame.score;
    for (let c = frame.firstCandidate; c < frame.endCandidate; c++) {
      if (this.candidate(c).score > 0) sum += this.candidate(c).score;
    }
    return sum;
  }

  /** Whether two candidates of a frame overlap, repeat a core role, or have roles that exclude each other. */
  conflict(frame: Frame, a: Candidate, b: Candidate): bool {
    if (a.role === b.role && a.core !== 0) return true;
    const pieces = this.pieces;
    for (let i = a.firstPiece; i < a.endPiece; i++) {
      for (let j = b.firstPiece; j < b.endPiece; j++) {
        if (startOf(pieces[i]) < endOf(pieces[j]) && startOf(pieces[j]) < endOf(pieces[i])) return true;
      }
    }
    for (let pair = frame.firstPair; pair < frame.endPair; pair++) {
      const one = this.excludes[2 * pair];
      const other = this.excludes[2 * pair + 1];
      if ((one === a.role && other === b.role) || (one === b.role && other === a.role)) return true;
    }
    return false;
  }

  /** Whether two candidates that have entity types give one span two different ones. */
  clash(a: Candidate, b: Candidate): bool {
    if (a.entityType === b.entityType) return false;
    for (let i = a.firstPiece; i < a.endPiece; i++) {
      for (let j = b.firstPiece; j < b.endPiece; j++) if (this.pieces[i] === this.pieces[j]) return true;
    }
    return false;
  }
}
