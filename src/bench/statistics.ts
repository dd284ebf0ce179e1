export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** 0 for no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / Math.max(values.length, 1);
}

export function median(values: readonly number[]): number {
  return distributionOf(values).median;
}

export interface Distribution {
  median: number;
  p25: number;
  p75: number;
  p99: number;
}

/** A quantile that falls between two values is interpolated. */
export function distributionOf(values: readonly number[]): Distribution {
  const sorted = Float64Array.from(values).sort();
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)]!;
    return below + (place % 1) * (sorted[Math.ceil(place)]! - below);
  };
  return { median: quantile(0.5), p25: quantile(0.25), p75: quantile(0.75), p99: quantile(0.99) };
}
