// 95% intervals for rates per word. Words come in bursts, so the sampled units are whole documents or groups of them,
// and the variance is estimated from how the units differ: the sandwich estimator of a ratio.
import { gammaQuantile, studentQuantile, Z_975 } from "./quantiles.js";

export interface Interval {
  low: number;
  high: number;
}

/** The sizes of the units that have any words. */
export interface Exposure {
  units: number;
  words: number;
  /** The sum of the square of each unit's words. */
  squaredWords: number;
}

/** Sums over the units of an item's count, of its square, and of its product with the unit's words. */
export interface Moments {
  count: number;
  squares: number;
  products: number;
}

/**
 * Gives the interval of any item's rate in some units, or null with fewer than two. It is Fay and Feuer's gamma
 * interval, on a variance that is widened for few units by Student's t and is never below a Poisson count's.
 * With no bursts it is the exact Poisson interval.
 */
export function rateIntervals({
  units,
  words,
  squaredWords,
}: Exposure): (moments: Moments) => Interval | null {
  if (units < 2) return () => null;
  // The inverse of the concentration is the number of equal units that these are worth.
  const concentration = squaredWords / words ** 2;
  const student = studentQuantile(Math.max(1, 1 / concentration - 1));
  // Residuals are measured from the units' own rate, which makes them too small by the concentration.
  const widening = (student / Z_975) ** 2 / (1 - concentration);
  const ofNone = gammaQuantile("high", 1) / words;
  const quantile = (end: keyof Interval, mean: number, variance: number): number =>
    ((variance / mean) * gammaQuantile(end, mean ** 2 / variance)) / words;
  return ({ count, squares, products }) => {
    if (count === 0) return { low: 0, high: ofNone };
    const rate = count / words;
    const variance = Math.max(count, widening * (squares - 2 * rate * products + rate ** 2 * squaredWords));
    // A sample tends to miss the largest bursts, so the upper end allows for one more. Its size is the ratio of the
    // third cumulant to the second in a negative binomial of this variance.
    const burst = (2 * variance) / count - 1;
    return {
      low: quantile("low", count, variance),
      high: quantile("high", count + burst, variance + burst ** 2),
    };
  };
}

/** A count of 0 is taken as half of one, so that a ratio is finite. */
export function atLeastHalf(moments: Moments): Moments {
  return moments.count > 0 ? moments : { count: 0.5, squares: 0, products: 0 };
}

interface Rate {
  rate: number;
  interval: Interval | null;
}

/** The base-2 logarithm of one rate over another. Its interval combines theirs by Zou and Donner's method, MOVER. */
export function logRatioOf(a: Rate, b: Rate): { logRatio: number; interval: Interval | null } {
  const logRatio = Math.log2(a.rate / b.rate);
  if (!a.interval || !b.interval) return { logRatio, interval: null };
  const reach = ({ rate, interval }: Rate, end: keyof Interval): number =>
    Math.log2(Math.max(interval![end], Number.MIN_VALUE)) - Math.log2(rate);
  const low = logRatio - Math.hypot(reach(a, "low"), reach(b, "high"));
  return { logRatio, interval: { low, high: logRatio + Math.hypot(reach(a, "high"), reach(b, "low")) } };
}
