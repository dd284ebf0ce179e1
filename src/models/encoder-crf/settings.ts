import { z } from "zod";

export const settingsSchema = z.object({
  /** Candidate spans come from this many of the CRF's best paths (Section 7.2). */
  bestPaths: z.int().min(1).max(100),
  /** The relational head's share of a role's probability. The CRF's span marginal has the rest. */
  relationalShare: z.number().min(0).max(1),
  /** How much of the doubt that a verb is a target may go to a frame that the lexicon does not list for it. */
  openFrameShare: z.number().min(0).max(1).default(0),
});

export type Settings = z.infer<typeof settingsSchema>;
