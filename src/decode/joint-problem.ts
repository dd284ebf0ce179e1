import type { TokenRange } from "./range.js";

/** The choice of a frame and arguments for every target of a sentence (Yang and Mitchell 2017, Section 6). */
export interface JointProblem {
  targets: readonly JointTarget[];
}

export interface JointTarget {
  /** The frames that the target may evoke. Exactly one is chosen. */
  frames: readonly JointFrame[];
}

export interface JointFrame {
  /** Counted when the frame is chosen. */
  score: number;
  roles: readonly JointRole[];
  /** Pairs of indices into `roles` that cannot both be filled. */
  excludes?: readonly (readonly [number, number])[];
  /** The possible arguments. Those that are chosen do not overlap. */
  candidates: readonly JointCandidate[];
}

export interface JointRole {
  /** A core role is filled at most once. */
  core: boolean;
  /** A whole number from 0. One span cannot fill roles of two different types, in any frames of the sentence. */
  entityType?: number;
}

/** A possible argument. */
export interface JointCandidate {
  /** An index into the frame's `roles`. */
  role: number;
  /** Its pieces: at least one, not overlapping. */
  spans: readonly TokenRange[];
  /** Counted when the candidate is chosen. It may be negative. */
  score: number;
}
