import { type Exposure, type Interval, type Moments, rateIntervals } from "../statistics/intervals.js";

/** A count, with what a reader needs to judge it. */
export interface Rate {
  count: number;
  documentCount: number;
  perMillionWords: number | null;
  /** The 95% interval of `perMillionWords`. It is null with fewer than two documents to sample. */
  interval: Interval | null;
  /** The share of the count that comes from one document, the one that adds most. */
  largestDocumentShare: number | null;
}

/** What is summed over documents to make a `Rate`. */
export interface Figures extends Moments {
  documents: number;
  largest: number;
}

export const NO_FIGURES: Figures = { count: 0, documents: 0, squares: 0, products: 0, largest: 0 };

const MILLION = 1e6;

/** Gives the rate of any item in some documents. */
export function ratesIn(exposure: Exposure): (figures: Figures) => Rate {
  const intervalOf = rateIntervals(exposure);
  return (figures) => {
    const { count, documents, largest } = figures;
    const interval = intervalOf(figures);
    // From two or three documents the upper end could be any size, but nothing comes more often than every word.
    const most = Math.max(1, count / exposure.words);
    return {
      count,
      documentCount: documents,
      perMillionWords: exposure.words > 0 ? (MILLION * count) / exposure.words : null,
      interval: interval && { low: MILLION * interval.low, high: MILLION * Math.min(most, interval.high) },
      largestDocumentShare: count > 0 ? largest / count : null,
    };
  };
}
