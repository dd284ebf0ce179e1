import { z } from "zod";
import { DECODER_NAMES } from "../decode/joint.js";
import { calibrationSchema } from "./calibration.js";

export const MANIFEST_FILE = "manifest.json";
export const CARD_FILE = "README.md";
export const INVENTORY_FILE = "inventory.json";
/** Only a bundle with predicates has this file. */
export const ROLESETS_FILE = "rolesets.json";
/** Only a bundle that learnt coreference has this file. */
export const LINKER_FILE = "linker.json";

/** What marks a folder as a bundle of ours, in any version of the format. */
export const BUNDLE_FORMAT = "framespan-bundle";
/** Version 2 may have predicates, factuality and mentions. A bundle of version 1 is one that has none of them. */
export const BUNDLE_FORMAT_VERSION = 2;

/**
 * The stages of a parse that a bundle can borrow from another, its lender. Arguments are never borrowed, but
 * a bundle may have a `guide`: a lender whose arguments it reads as features.
 */
export const STAGES = ["syntax", "targets", "frames", "guide"] as const;
export type Stage = (typeof STAGES)[number];

const probability = z.number().min(0).max(1);

/** How the parser chooses among a system's probabilities. These are picked on dev. */
const decodingSchema = z.strictObject({
  /** The least probability at which a candidate is taken as a target. */
  targetThreshold: probability,
  /** The most frames of one target that go into joint decoding. */
  maxFrames: z.int().min(1),
  /**
   * A frame goes into joint decoding only if it has at least this share of the likeliest frame's probability.
   */
  minFrameRatio: probability,
  /**
   * What joint decoding maximises: a sum of probabilities (Yang and Mitchell 2017, Equation 8), or of their
   * logarithms.
   */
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
  formatVersion: z.int().min(1).max(BUNDLE_FORMAT_VERSION),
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
