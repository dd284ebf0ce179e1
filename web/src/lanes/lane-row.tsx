import type { Instance } from "../parse/instance.js";
import { linkToFrame } from "../route.js";
import { percent } from "../ui/format.js";
import type { Lane, PlacedBar } from "./lay-out.js";
import { BAR_FONT, labelOf } from "./metrics.js";

const ROW_HEIGHT = 20;

interface Props {
  lane: Lane<Instance>;
  /** Whether the pointer or the keyboard is on a lane of this instance, on any line. */
  pointed: boolean;
  opened: boolean;
  onPoint(on: boolean): void;
  onToggle(): void;
}

export function LaneRow({ lane: { instance, bars }, pointed, opened, onPoint, onToggle }: Props) {
  const left = Math.min(...bars.map((bar) => bar.left));
  const right = Math.max(...bars.map((bar) => bar.right));
  const rows = Math.max(...bars.map(({ row }) => row + 1));
  const hasTarget = bars.some(({ argument }) => !argument);
  const reading = bars.map(({ argument, words }) => `${argument?.role.label ?? "target"}: ${words}`);
  const pointing = {
    onPointerEnter: () => onPoint(true),
    onPointerLeave: () => onPoint(false),
    onFocus: () => onPoint(true),
    onBlur: () => onPoint(false),
  };
  return (
    <div className="lane" data-pointed={pointed || opened} data-has-target={hasTarget} {...pointing}>
      <div className="lane-name">
        <a href={linkToFrame(instance.frame.name)} title={instance.frame.name}>
          {instance.frame.label}
        </a>
        {hasTarget && <span>{percent(instance.confidence)}</span>}
      </div>
      <button
        type="button"
        className="track"
        style={{ height: rows * ROW_HEIGHT, font: BAR_FONT }}
        aria-expanded={opened}
        aria-label={`${instance.frame.label}. ${reading.join("; ")}`}
        onClick={onToggle}
      >
        <span className="thread" style={{ left, width: right - left }} />
        {bars.map((bar) => (
          <BarBox key={`${bar.row} ${bar.from}`} bar={bar} />
        ))}
      </button>
    </div>
  );
}

function BarBox({ bar }: { bar: PlacedBar<Instance> }) {
  const { name, note } = labelOf(bar, bar.words);
  return (
    <span
      className={bar.argument ? "bar argument" : "bar target"}
      data-cut-before={bar.cutBefore}
      data-cut-after={bar.cutAfter}
      style={{ left: bar.left, width: bar.right - bar.left, top: bar.row * ROW_HEIGHT }}
    >
      <span>
        {name}
        <small>{note}</small>
      </span>
    </span>
  );
}
