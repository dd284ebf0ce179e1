import { z } from "zod";

/**
 * Platt scaling (Platt 1999): a linear map from the log-odds that a network gives to the log-odds of being
 * right.
 */
const lineSchema = z.object({ slope: z.number().positive(), shift: z.number() });

export const calibrationSchema = z.object({
  foundFrames: lineSchema,
  givenFrames: lineSchema,
  arguments: lineSchema,
  /** For a predicate with its roleset, and for its arguments. Absent where a bundle has no predicates. */
  predicates: lineSchema.optional(),
  predicateArguments: lineSchema.optional(),
});

export type CalibrationLine = z.infer<typeof lineSchema>;

/**
 * A bundle's Platt scalings: for the frames of targets that the parser found, for those of given targets, and
 * for arguments.
 */
export type Calibration = z.infer<typeof calibrationSchema>;

const IDENTITY: CalibrationLine = { slope: 1, shift: 0 };

export const UNCALIBRATED: Calibration = {
  foundFrames: IDENTITY,
  givenFrames: IDENTITY,
  arguments: IDENTITY,
};

/**
 * Probabilities are clipped to this distance from 0 and 1. A word with one frame in the lexicon gets that
 * frame at probability 1, yet may be used in another.
 */
const DOUBT = 1e-3;

export function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, DOUBT), 1 - DOUBT);
  return Math.log(bounded / (1 - bounded));
}

export function calibrate(line: CalibrationLine | undefined, probability: number): number {
  const { slope, shift } = line ?? IDENTITY;
  return 1 / (1 + Math.exp(-slope * logOdds(probability) - shift));
}

/** A probability as a Document gives it, to four places. */
export function rounded(probability: number): number {
  return Math.round(probability * 1e4) / 1e4;
}
