import type { KeyboardEvent, MouseEvent } from "react";
import { rounded } from "../../ui/format.js";
import { followTo, sentencesTitle } from "../parts/follow.js";

export interface Datum {
  /** Unique in its chart. */
  label: string;
  value: number;
  /** The 95% interval of the value. */
  interval?: { low: number; high: number } | null | undefined;
  /** The link to the sentences that it counts. It has none if its group has no documents, so that 0 means nothing. */
  link?: string;
  chosen?: boolean;
}

export function valueTextOf({ value, interval, link }: Datum): string {
  if (!link) return "no documents";
  return (
    rounded(value) + (interval ? ` (95% interval ${rounded(interval.low)} to ${rounded(interval.high)})` : "")
  );
}

/** The top of a chart's scale. An interval from a few documents can be very long, and must not flatten the values. */
export function topOf(data: Datum[]): number {
  const most = Math.max(0, ...data.map(({ value }) => value));
  return Math.min(2 * most, Math.max(most, ...data.map(({ interval }) => interval?.high ?? 0)));
}

/** The behaviour of a chart's link. The chart is one stop for Tab, and the arrow keys move within it. */
export function linkProps(data: Datum[], datum: Datum) {
  const stop = data.find(({ chosen }) => chosen) ?? data.find(({ link }) => link);
  return {
    tabIndex: datum === stop ? 0 : -1,
    "aria-label": `${datum.label}: ${valueTextOf(datum)}`,
    "aria-current": datum.chosen ?? false,
    "data-name": `bar ${datum.label}`,
    onClick: (event: MouseEvent<HTMLAnchorElement>) => followTo(event, sentencesTitle, { keepsFocus: true }),
    onKeyDown(event: KeyboardEvent<HTMLAnchorElement>) {
      const links = [...event.currentTarget.closest("ol")!.querySelectorAll("a")];
      const at = links.indexOf(event.currentTarget);
      const [back, on] = [at - 1, at + 1];
      const steps = {
        ArrowUp: back,
        ArrowLeft: back,
        ArrowDown: on,
        ArrowRight: on,
        Home: 0,
        End: links.length - 1,
      };
      const next = steps[event.key as keyof typeof steps];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      links[next]?.focus();
    },
  };
}
