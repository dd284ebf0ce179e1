import { z } from "zod";
import { DECODER_NAMES } from "../decode/joint.js";
import { calibrationSchema } from "./calibration.js";

export const MANIFEST_FILE = "manifest.json";
export const CARD_FILE = "README.md";
export const INVENTORY_FILE = "inventory.json";

/** What marks a folder as a bundle of ours, in any version of the format. */
export const BUNDLE_FORMAT = "framespan-bundle";
export const BUNDLE_FORMAT_VERSION = 1;

/**
 * The stages of a parse that one bundle can take from another. The last, arguments, is always its own, but it
 * may have a guide: a bundle whose arguments it reads as features.
 */
export const STAGES = ["syntax", "targets", "frames", "guide"] as const;
export type Stage = (typeof STAGES)[number];

const probability = z.number().min(0).max(1);

/** How the parser chooses among a system's probabilities. These are picked on dev. */
const decodingSchema = z.strictObject({
  /** A candidate at least this likely is a target. */
  targetThreshold: probability,
  /** At most this many frames of a target go into the joint choice... */
  maxFrames: z.int().min(1),
  /** ...and each has at least this share of the likeliest one's probability. */
  minFrameRatio: probability,
  /** Equation 8 as the paper has it, or the same product of choices in logarithms. */
  objective: z.enum(["probabilities", "logarithms"]),
  /** Scales the probability of the empty role. Below 1 it trades precision for recall. */
  emptyRoleWeight: z.number().positive(),
  /** The decoder for a user who names none. By default, "joint". */
  decoder: z.enum(DECODER_NAMES).optional(),
  /** False drops the *excludes* pairs and the entity types, for a system whose paper has neither. */
  constraints: z.boolean().optional(),
});

export type Decoding = z.infer<typeof decodingSchema>;

export const manifestSchema = z.object({
  format: z.literal(BUNDLE_FORMAT),
  formatVersion: z.literal(BUNDLE_FORMAT_VERSION),
  name: z.string().min(1),
  /** Which code runs the files: a key of `SYSTEMS`. */
  system: z.string(),
  /** The SHA-256 of each file but this one and the model card. */
  files: z.record(z.string().regex(/^\w[\w.-]*$/), z.string().regex(/^[0-9a-f]{64}$/)),
  /** For each stage that its system lacks, the bundle that provides it, as `<name>@<hash>`. */
  lenders: z.partialRecord(z.enum(STAGES), z.string().regex(/^.+@[0-9a-f]{12}$/)).optional(),
  decoding: decodingSchema,
  calibration: calibrationSchema,
  /** What the system needs to know at parse time. Its own schema checks this. */
  settings: z.record(z.string(), z.unknown()),
  /** Of the weights. */
  licence: z.string(),
  sources: z.array(z.object({ name: z.string(), licence: z.string(), credit: z.string() })),
  recipe: z.record(z.string(), z.unknown()),
  /** Percentages, by split and then by measure. */
  scores: z.record(z.string(), z.record(z.string(), z.number())),
  /** Sentences for the model card. */
  weaknesses: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;
