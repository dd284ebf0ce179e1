import type { MarkedInstance } from "framespan/browser";
import type { Cell } from "./cells.js";

/** A run of cells under one target or one argument. */
export interface Bar<Instance extends MarkedInstance> {
  instance: Instance;
  /** Null for a bar of the target. */
  argument: NonNullable<Instance["arguments"]>[number] | null;
  from: number;
  /** The index after its last cell. */
  to: number;
  /** Whether the target or argument has another run before this one, or after it. */
  gapBefore: boolean;
  gapAfter: boolean;
  /** Whether this run goes on from the line above, or on the line below. */
  cutBefore: boolean;
  cutAfter: boolean;
}

export function barsOf<Instance extends MarkedInstance>(cells: readonly Cell<Instance>[]): Bar<Instance>[] {
  const bars: Bar<Instance>[] = [];
  const latest = new Map<object, Bar<Instance>>();
  for (const [from, { segment }] of cells.entries()) {
    const targets = segment.targets.map((instance) => ({ instance, argument: null }));
    for (const mark of [...targets, ...segment.arguments]) {
      const key = mark.argument ?? mark.instance;
      const before = latest.get(key);
      if (before?.to === from) {
        before.to++;
        continue;
      }
      if (before) before.gapAfter = true;
      const ends = { gapBefore: before !== undefined, gapAfter: false, cutBefore: false, cutAfter: false };
      bars.push({ ...mark, from, to: from + 1, ...ends });
      latest.set(key, bars.at(-1)!);
    }
  }
  return bars;
}

/** The parts of the bars that lie on a line of these cells, counted from its first cell. */
export function barsBetween<Instance extends MarkedInstance>(
  bars: readonly Bar<Instance>[],
  from: number,
  to: number,
): Bar<Instance>[] {
  return bars
    .filter((bar) => bar.from < to && from < bar.to)
    .map((bar) => ({
      ...bar,
      from: Math.max(bar.from, from) - from,
      to: Math.min(bar.to, to) - from,
      cutBefore: bar.from < from,
      cutAfter: bar.to > to,
    }));
}
