import { z } from "zod";

export const settingsSchema = z.object({
  /** Candidate spans come from this many of the CRF's best paths (Section 7.2). */
  bestPaths: z.int().min(1).max(100),
  /** The relational head's share of a role's probability. The CRF's span marginal has the rest. */
  relationalShare: z.number().min(0).max(1),
});

export type Settings = z.infer<typeof settingsSchema>;
