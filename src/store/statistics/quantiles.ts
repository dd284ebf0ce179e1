// Quantiles of the gamma distribution and of Student's t, by Newton's method on their distribution functions.

/** The standard normal's quantile at 0.975. */
export const Z_975 = 1.959963984540054;

const PRECISION = 1e-12;
const MAX_STEPS = 200;

/** From this shape on, Wilson and Hilferty's approximation is right to seven digits, and the series is long. */
const LARGE_SHAPE = 5000;

/** Stirling's series, after the recurrence has raised the argument to where that is exact. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 2) - Math.log(x * (x + 1));
  const square = x * x;
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}

/** The quantile at 0.025 or 0.975 of the gamma distribution with a scale of 1. */
export function gammaQuantile(end: "low" | "high", shape: number): number {
  const [share, z] = end === "low" ? [0.025, -Z_975] : [0.975, Z_975];
  const approximate = shape * (1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape))) ** 3;
  if (shape >= LARGE_SHAPE) return approximate;
  const normaliser = logGamma(shape + 1);
  // Steps are taken in log x, where the logarithm of the distribution function is concave, so they converge from any start.
  let logX = shape >= 1 ? Math.log(approximate) : (Math.log(share) + normaliser) / shape;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const x = Math.exp(logX);
    let sum = 1;
    for (let [term, n] = [1, 1]; term > sum * Number.EPSILON; n++) {
      term *= x / (shape + n);
      sum += term;
    }
    const logShare = shape * logX - x - normaliser + Math.log(sum);
    const step = ((Math.log(share) - logShare) * sum) / shape;
    logX += step;
    if (Math.abs(step) < 1e3 * PRECISION) break;
  }
  return Math.exp(logX);
}

/** The quantile at 0.975 of Student's t, for 1 degree of freedom or more. They need not be whole. */
export function studentQuantile(freedom: number): number {
  // The first terms of the Cornish-Fisher expansion. They fall short of the quantile, from where the steps rise to it.
  let t = Z_975 + (Z_975 ** 3 + Z_975) / (4 * freedom);
  if (freedom >= LARGE_SHAPE) return t;
  const normaliser = logGamma((freedom + 1) / 2) - logGamma(freedom / 2) - 0.5 * Math.log(Math.PI * freedom);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const density = Math.exp(normaliser - ((freedom + 1) / 2) * Math.log1p((t * t) / freedom));
    // The mass from 0 to t is t times the density times the hypergeometric series F(1, (freedom + 1) / 2; 3 / 2; x).
    const x = (t * t) / (freedom + t * t);
    let sum = 1;
    for (let [term, n] = [1, 0]; term > sum * Number.EPSILON; n++) {
      term *= (x * ((freedom + 1) / 2 + n)) / (1.5 + n);
      sum += term;
    }
    const step = 0.475 / density - t * sum;
    t += step;
    if (Math.abs(step) < 1e3 * PRECISION) break;
  }
  return t;
}
