import { z } from "zod";
import type { Joining } from "./conjuncts.js";
import { FEATURE_SETS } from "./feature-sets.js";

export const SEMAFOR = "semafor";

export const FILES = {
  weights: "weights.bin",
  /** Only with exemplars as a guide. */
  guideWeights: "guide-weights.bin",
  /** Only where no other bundle lends frames. */
  unitCounts: "unit-counts.json",
};

export const settingsSchema = z.object({
  features: z.enum(FEATURE_SETS).default("full"),
  hierarchy: z.boolean(),
  augmented: z.boolean(),
});

/** The exemplar guide is the paper's baseline model, with neither the hierarchy nor augmented features. */
export function guideJoiningOf({ features }: Joining): Joining {
  return { features, hierarchy: false, augmented: false };
}
