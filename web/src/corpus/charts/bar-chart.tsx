import "./charts.css";
import { scaleLinear } from "@visx/scale";
import { rounded } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { type Datum, linkProps, topOf, valueTextOf } from "./datum.js";

export function BarChart({ data }: { data: Datum[] }) {
  const top = topOf(data);
  if (top === 0) return <Notice title="Nothing to count" />;
  const share = scaleLinear<number>({ domain: [0, top], range: [0, 100], clamp: true });
  return (
    <ol className="plot bar-chart">
      {data.map((datum) => {
        const { label, value, interval, link } = datum;
        return (
          <li key={label}>
            <a href={link} {...linkProps(data, datum)} title={valueTextOf(datum)}>
              <span>{label}</span>{" "}
              <span className="extent">
                <i style={{ width: `${share(value)}%` }} />
                {interval && (
                  <u style={{ left: `${share(interval.low)}%`, right: `${100 - share(interval.high)}%` }} />
                )}
              </span>
              <span>{rounded(value)}</span>
            </a>
          </li>
        );
      })}
    </ol>
  );
}
