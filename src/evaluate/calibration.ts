import { type CalibrationLine, calibrate, logOdds } from "../models/calibration.js";

/** A prediction's confidence, and whether it was right. */
export interface Verdict {
  confidence: number;
  isRight: boolean;
}

const BINS = 10;

/** The expected calibration error: the mean gap between confidence and accuracy, over ten bins of equal count. */
export function calibrationError(verdicts: readonly Verdict[]): number {
  const sorted = verdicts.toSorted((left, right) => left.confidence - right.confidence);
  const gaps = new Float64Array(BINS);
  for (const [rank, { confidence, isRight }] of sorted.entries()) {
    gaps[Math.floor((rank * BINS) / sorted.length)]! += confidence - Number(isRight);
  }
  return gaps.reduce((total, gap) => total + Math.abs(gap), 0) / sorted.length;
}

/**
 * The weight of a prior that pulls the fit towards the identity, so that a few verdicts that are all right do
 * not send it to infinity.
 */
const PRIOR_WEIGHT = 1;
const STEPS = 200;
const MIN_SLOPE = 0.01;

/**
 * Fits Platt scaling by logistic regression. The steps use Böhning and Lindsay's bound on the Hessian, so
 * none overshoots.
 */
export function fitCalibration(verdicts: readonly Verdict[]): CalibrationLine {
  const total = (term: (odds: number, verdict: Verdict) => number): number =>
    verdicts.reduce((sum, verdict) => sum + term(logOdds(verdict.confidence), verdict), 0);
  const [a, b, c] = [
    total((odds) => odds * odds) / 4 + PRIOR_WEIGHT,
    total((odds) => odds) / 4,
    verdicts.length / 4 + PRIOR_WEIGHT,
  ];
  const line = { slope: 1, shift: 0 };
  for (let step = 0; step < STEPS; step++) {
    const miss = ({ confidence, isRight }: Verdict): number => Number(isRight) - calibrate(line, confidence);
    const bySlope = total((odds, verdict) => odds * miss(verdict)) - PRIOR_WEIGHT * (line.slope - 1);
    const byShift = total((_, verdict) => miss(verdict)) - PRIOR_WEIGHT * line.shift;
    line.slope += (c * bySlope - b * byShift) / (a * c - b * b);
    line.shift += (a * byShift - b * bySlope) / (a * c - b * b);
  }
  const rounded = (value: number): number => Math.round(value * 1000) / 1000;
  return { slope: Math.max(rounded(line.slope), MIN_SLOPE), shift: rounded(line.shift) };
}
