// Ratios of two rates on a logarithmic axis, a row for each. The first group's side is the left one.
import "./charts.css";
import { AxisTop } from "@visx/axis";
import { GridColumns } from "@visx/grid";
import { scaleLinear } from "@visx/scale";
import { Circle, Line } from "@visx/shape";
import { number } from "../../ui/format.js";

export interface Ratio {
  /** In base 2. */
  logRatio: number;
  interval?: { low: number; high: number } | null;
}

const [ROW_HEIGHT, AXIS_HEIGHT, MARGIN, TICK_WIDTH] = [40, 20, 18, 48];

/** How many doublings the axis may go past the furthest ratio. The interval of a count of 0 would flatten all the rest. */
const OVERHANG = 2;

/** It is symmetric about equal rates. */
export function ratioScaleOf(ratios: Ratio[], width: number) {
  const furthest = Math.max(1, ...ratios.map(({ logRatio }) => Math.abs(logRatio)));
  const ends = ratios.flatMap(({ interval }) => (interval ? [interval.low, interval.high] : []));
  const reach = Math.ceil(Math.min(furthest + OVERHANG, Math.max(furthest, ...ends.map(Math.abs))));
  return scaleLinear<number>({
    clamp: true,
    domain: [reach, -reach],
    range: [MARGIN, Math.max(MARGIN, width - MARGIN)],
  });
}

interface Props {
  scale: ReturnType<typeof ratioScaleOf>;
  width: number;
}

const ticksOf = ({ scale, width }: Props) =>
  scale.ticks(Math.max(2, width / TICK_WIDTH - 1)).filter(Number.isInteger);

export function RatioAxis({ scale, width }: Props) {
  return (
    <svg className="ratio-plot" width={width} height={AXIS_HEIGHT} aria-hidden>
      <AxisTop
        scale={scale}
        top={AXIS_HEIGHT}
        tickValues={ticksOf({ scale, width })}
        tickLength={3}
        hideAxisLine
        tickFormat={(tick) => (tick === 0 ? "same" : `${number(2 ** Math.abs(+tick))}×`)}
      />
    </svg>
  );
}

/** A dot on its interval. An arrow ends an interval that goes past the axis. */
export function RatioMark({
  scale,
  width,
  ratio: { logRatio, interval },
  label,
}: Props & { ratio: Ratio; label: string }) {
  const [y, reach] = [ROW_HEIGHT / 2, scale.domain()[0]!];
  return (
    <svg className="ratio-plot" width={width} height={ROW_HEIGHT} role="img">
      <title>{label}</title>
      <GridColumns scale={scale} height={ROW_HEIGHT} tickValues={ticksOf({ scale, width })} />
      <Line className="equal" from={{ x: scale(0), y: 0 }} to={{ x: scale(0), y: ROW_HEIGHT }} />
      {interval && (
        <Line className="interval" from={{ x: scale(interval.low), y }} to={{ x: scale(interval.high), y }} />
      )}
      {interval && interval.high > reach && (
        <path className="cut" d={`M${scale(reach)} ${y - 4}l-7 4l7 4z`} />
      )}
      {interval && interval.low < -reach && (
        <path className="cut" d={`M${scale(-reach)} ${y - 4}l7 4l-7 4z`} />
      )}
      <Circle cx={scale(logRatio)} cy={y} r={4.5} />
    </svg>
  );
}

/** Such as "2.5 times as common in R (95% interval 1.2 to 5)". */
export function ratioWording({ logRatio, interval }: Ratio, names: { a: string; b: string }): string {
  const sign = logRatio < 0 ? -1 : 1;
  const ends =
    interval &&
    [interval.low, interval.high].map((end) => 2 ** (sign * end)).sort((left, right) => left - right);
  const range = ends ? ` (95% interval ${ends.map(number).join(" to ")})` : "";
  return `${number(2 ** (sign * logRatio))} times as common in ${sign > 0 ? names.a : names.b}${range}`;
}
