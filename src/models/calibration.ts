import { z } from "zod";

/** A straight line from the log-odds that a network gives to the log-odds of being right (Platt 1999). */
const lineSchema = z.object({ slope: z.number().positive(), shift: z.number() });

export const calibrationSchema = z.object({
  foundFrames: lineSchema,
  givenFrames: lineSchema,
  arguments: lineSchema,
});

export type CalibrationLine = z.infer<typeof lineSchema>;

/** One line for frames on targets that the parser found, one for those on given targets, one for arguments. */
export type Calibration = z.infer<typeof calibrationSchema>;

const IDENTITY: CalibrationLine = { slope: 1, shift: 0 };

export const UNCALIBRATED: Calibration = {
  foundFrames: IDENTITY,
  givenFrames: IDENTITY,
  arguments: IDENTITY,
};

/** No network is surer than this: a word with one frame in the lexicon may still be used in another. */
const DOUBT = 1e-3;

export function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, DOUBT), 1 - DOUBT);
  return Math.log(bounded / (1 - bounded));
}

export function calibrate({ slope, shift }: CalibrationLine, probability: number): number {
  return 1 / (1 + Math.exp(-slope * logOdds(probability) - shift));
}
