import type { Feature } from "./feature-hash.js";

/**
 * Both sets have the same templates. `full` joins each with the role's name, and with the frame and role.
 * `paper` joins each only as far as the code of Kshirsagar et al. does.
 */
export const FEATURE_SETS = ["full", "paper"] as const;
export type FeatureSet = (typeof FEATURE_SETS)[number];

/** How far the paper's set joins a feature. Each level has the conjuncts of those below it too. */
export const LEVELS = { bare: 0, role: 1, frameRole: 2 } as const;
export type Level = (typeof LEVELS)[keyof typeof LEVELS];

/** Takes the features of one candidate. */
export interface FeatureSink {
  /** `level` is `frameRole` unless it is given. */
  add(feature: Feature, level?: Level): void;
  /** Adds a feature that fires only while the candidate is scored for this role. */
  addFor(role: number, feature: Feature): void;
}

/** Writes each feature's level over the top two bits of its hash, where assembly/linear/target.ts reads it. */
export function withLevels(sink: FeatureSink): FeatureSink {
  const marked = (feature: Feature, level: Level = LEVELS.frameRole): Feature =>
    (feature & 0x3fffffff) | (level << 30);
  return {
    add: (feature, level) => sink.add(marked(feature, level)),
    addFor: (role, feature) => sink.addFor(role, marked(feature)),
  };
}
