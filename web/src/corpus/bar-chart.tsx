import "./charts.css";
import type { KeyboardEvent } from "react";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";

export interface Datum {
  label: string;
  value: number;
  /** The link to the sentences that it counts. */
  link: string;
  chosen?: boolean;
  /** Whether its group has no sentences at all, in which case a value of 0 means nothing. */
  isEmpty?: boolean;
}

export const valueTextOf = ({ value, isEmpty }: Datum) => (isEmpty ? "no documents" : number(value));

export function BarChart({ data }: { data: Datum[] }) {
  const most = Math.max(0, ...data.map(({ value }) => value));
  if (most === 0) return <Notice title="Nothing to count" />;
  return (
    <ol className="plot bar-chart">
      {data.map(({ label, value, link }, index) => (
        <li key={link}>
          <a href={link} {...linkProps(data, index)} title={label}>
            <span>{label}</span>
            <span>
              <i style={{ width: `${(100 * value) / most}%` }} />
            </span>
            <span>{number(value)}</span>
          </a>
        </li>
      ))}
    </ol>
  );
}

/** The keyboard behaviour of a chart's link: the chart is one stop for Tab, and the arrow keys move within it. */
export function linkProps(data: Datum[], index: number) {
  const datum = data[index]!;
  const stop = Math.max(
    0,
    data.findIndex(({ chosen }) => chosen),
  );
  return {
    tabIndex: index === stop ? 0 : -1,
    "aria-label": `${datum.label}: ${valueTextOf(datum)}`,
    "aria-current": datum.chosen ?? false,
    onClick: () => document.getElementById("sentences")?.scrollIntoView({ block: "nearest" }),
    onKeyDown(event: KeyboardEvent) {
      const links = event.currentTarget.closest("ol")!.querySelectorAll("a");
      const [back, on] = [index - 1, index + 1];
      const next = {
        ArrowUp: back,
        ArrowLeft: back,
        ArrowDown: on,
        ArrowRight: on,
        Home: 0,
        End: links.length - 1,
      }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      links[next]?.focus();
    },
  };
}
