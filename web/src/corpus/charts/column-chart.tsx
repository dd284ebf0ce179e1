import "./charts.css";
import { AxisBottom, AxisLeft } from "@visx/axis";
import { GridRows } from "@visx/grid";
import { scaleBand, scaleLinear } from "@visx/scale";
import { Bar, Line } from "@visx/shape";
import { useState } from "react";
import { Notice } from "../../ui/notice.js";
import { useWidth } from "../../ui/use-width.js";
import { type Datum, linkProps, topOf, valueTextOf } from "./datum.js";

const [HEIGHT, TOP, LEFT, BOTTOM, RIGHT] = [190, 8, 38, 24, 14];
const WIDEST_COLUMN = 44;

/** About how wide a character of an axis is. */
const CHARACTER_WIDTH = 7;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Values over time. The links are laid over the drawing. */
export function ColumnChart({ data }: { data: Datum[] }) {
  const [pointed, setPointed] = useState<string>();
  if (topOf(data) === 0) return <Notice title="Nothing to count" />;
  const peak = data.reduce((most, datum) => (datum.value > most.value ? datum : most));
  const read = data.find(({ label }) => label === pointed) ?? data.find(({ chosen }) => chosen);
  return (
    <div className="plot column-chart">
      <p className="reading" aria-hidden>
        {!read && "Highest in "}
        {(read ?? peak).label}: <strong>{valueTextOf(read ?? peak)}</strong>
      </p>
      <div className="drawing">
        <ol style={{ inset: `${TOP}px ${RIGHT}px ${BOTTOM}px ${LEFT}px` }}>
          {data.map((datum) => (
            <li
              key={datum.label}
              data-empty={!datum.link}
              onPointerEnter={() => setPointed(datum.label)}
              onPointerLeave={() => setPointed(undefined)}
            >
              {datum.link && (
                <a
                  href={datum.link}
                  {...linkProps(data, datum)}
                  onFocus={() => setPointed(datum.label)}
                  onBlur={() => setPointed(undefined)}
                />
              )}
            </li>
          ))}
        </ol>
        <Drawing data={data} />
      </div>
    </div>
  );
}

function Drawing({ data }: { data: Datum[] }) {
  const [ref, width] = useWidth();
  const x = scaleBand({
    domain: data.map(({ label }) => label),
    range: [LEFT, Math.max(LEFT, width - RIGHT)],
  });
  const y = scaleLinear<number>({
    domain: [0, topOf(data)],
    range: [HEIGHT - BOTTOM, TOP],
    clamp: true,
  }).nice(4);
  const column = Math.min(WIDEST_COLUMN, Math.max(1, 0.78 * x.step()));
  const labelled = data.filter(({ link }) => link).map(({ label }) => label);
  const room = CHARACTER_WIDTH * (labelled[0]!.length + 2);
  const ticks = labelled.slice(0, 1);
  for (const label of labelled) if (x(label)! - x(ticks.at(-1)!)! >= room) ticks.push(label);
  return (
    <div ref={ref}>
      <svg width={width} height={HEIGHT} aria-hidden>
        <GridRows scale={y} left={LEFT} width={Math.max(0, width - LEFT - RIGHT)} numTicks={4} />
        {data.map(({ label, value, interval, chosen }) => {
          const middle = x(label)! + x.step() / 2;
          return (
            <g key={label} data-chosen={chosen}>
              <Bar x={middle - column / 2} y={y(value)} width={column} height={y(0) - y(value)} />
              {interval && (
                <Line
                  className="interval"
                  from={{ x: middle, y: y(interval.low) }}
                  to={{ x: middle, y: y(interval.high) }}
                />
              )}
            </g>
          );
        })}
        <AxisLeft
          scale={y}
          left={LEFT}
          numTicks={4}
          tickLength={4}
          hideAxisLine
          hideTicks
          tickFormat={(tick) => compact.format(+tick)}
        />
        <AxisBottom scale={x} top={y(0)} tickValues={ticks} tickLength={4} />
      </svg>
    </div>
  );
}
