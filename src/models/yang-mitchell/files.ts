import { z } from "zod";

/** The system's name in a manifest. */
export const YANG_MITCHELL = "yang-mitchell";

export const VOCABULARY_FILE = "vocabulary.txt";

export type NetworkName = "sequence" | "relational" | "frames";

/** The name of the file that lists the labels which a network has embeddings for. */
export function symbolsFile(network: NetworkName): string {
  return `${network}.symbols.json`;
}

export const settingsSchema = z.object({
  /** Which network gives the roles: Seq by its best path, or a relational one among Seq's candidates. */
  labeller: z.enum(["sequence", "relational"]),
  /** The K of Section 7.2. */
  bestPaths: z.int().min(1).max(100),
  /** Whether the relational network is told about a span's edges, which the paper's is not. */
  spanShapes: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;
