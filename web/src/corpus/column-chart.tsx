import { useState } from "react";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { type Datum, linkProps, valueTextOf } from "./bar-chart.js";

const AXIS_LABELS = 5;

/** Values over time. */
export function ColumnChart({ data }: { data: Datum[] }) {
  const [pointed, setPointed] = useState<string>();
  const most = Math.max(0, ...data.map(({ value }) => value));
  if (most === 0) return <Notice title="Nothing to count" />;
  const top = roundedUp(most);
  const every = Math.ceil(data.length / AXIS_LABELS);
  const peak = data.find(({ value }) => value === most)!;
  const read = data.find(({ label }) => label === pointed) ?? data.find(({ chosen }) => chosen);
  return (
    <div className="plot column-chart">
      <p className="reading" aria-hidden>
        {!read && "Highest in "}
        {(read ?? peak).label}: <strong>{valueTextOf(read ?? peak)}</strong>
      </p>
      <div className="scale" aria-hidden>
        <span>{number(top)}</span>
        <span>{number(top / 2)}</span>
        <span>0</span>
      </div>
      <ol>
        {data.map(({ label, value, link, isEmpty }, index) => (
          <li key={label} data-empty={isEmpty} data-label={index % every === 0 ? label : undefined}>
            <a
              href={link}
              {...linkProps(data, index)}
              onPointerEnter={() => setPointed(label)}
              onPointerLeave={() => setPointed(undefined)}
              onFocus={() => setPointed(label)}
              onBlur={() => setPointed(undefined)}
            >
              <i style={{ height: `${(100 * value) / top}%` }} />
            </a>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Rounds a value up to a number for the top of an axis, chosen so that its half is round too. */
function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}
