import { z } from "zod";

export const SEMAFOR = "semafor";

export const FILES = {
  weights: "weights.bin",
  /** Only with exemplars as a guide. */
  guideWeights: "guide-weights.bin",
  /** Only where no other bundle lends frames. */
  unitCounts: "unit-counts.json",
};

export const settingsSchema = z.object({ hierarchy: z.boolean(), augmented: z.boolean() });

/** The exemplar guide is the paper's baseline model, with neither the hierarchy nor augmented features. */
export const GUIDE_JOINING = { hierarchy: false, augmented: false };
