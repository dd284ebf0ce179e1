import type { Decoding } from "../../models/manifest.js";

/** One row of the paper's tables, as a bundle. */
export interface RowDesign {
  /** The fitted network that gives its roles, if that is not Seq. */
  relational?: "rel" | "seq-rel";
  decoding: Decoding;
}

/**
 * The decoding of the paper's pipelines: the likeliest frame is chosen first, and then its roles, under the
 * standard constraints alone.
 */
const PIPELINE: Decoding = {
  targetThreshold: 0.45,
  maxFrames: 1,
  minFrameRatio: 0,
  objective: "probabilities",
  emptyRoleWeight: 1,
  constraints: false,
};

export const PIPELINES: Record<string, RowDesign> = {
  seq: { decoding: PIPELINE },
  rel: { relational: "rel", decoding: PIPELINE },
  "seq-rel": { relational: "seq-rel", decoding: PIPELINE },
};

/**
 * The paper's JointAll (Section 6). It is for FrameNet only: on PropBank the roleset has no bearing on the
 * roles, so there is nothing to choose jointly.
 */
export const JOINT_ALL: RowDesign = {
  relational: "seq-rel",
  decoding: { ...PIPELINE, maxFrames: 3, minFrameRatio: 0.05, decoder: "ad3", constraints: true },
};
