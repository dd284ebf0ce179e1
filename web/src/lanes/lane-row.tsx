import { Fragment } from "react";
import { linkToFrame } from "../route.js";
import { percent } from "../ui/format.js";
import type { Lane, PlacedBar } from "./lay-out.js";
import { BAR_FONT, labelOf } from "./metrics.js";
import type { Structure } from "./structures.js";

const ROW_HEIGHT = 20;

interface Props {
  lane: Lane<Structure>;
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
  // The button's name has the labels as they are drawn, so that someone who uses their voice can say what they see.
  const labels = bars.map((bar) => labelOf(bar, bar.words)).map(({ name, note }) => name + note);
  const reading = bars.map(({ argument, words }) => `${argument?.label ?? "target"}: ${words}`);
  const pointing = {
    onPointerEnter: () => onPoint(true),
    onPointerLeave: () => onPoint(false),
    onFocus: () => onPoint(true),
    onBlur: () => onPoint(false),
  };
  return (
    <div className="lane" data-pointed={pointed || opened} data-has-target={hasTarget} {...pointing}>
      <div className="lane-name">
        {instance.frame ? (
          <a href={linkToFrame(instance.frame)} title={instance.frame}>
            {instance.label}
          </a>
        ) : (
          <i title={instance.sense}>{instance.label}</i>
        )}
        {hasTarget && <span>{instance.frame ? percent(instance.confidence) : "no frame"}</span>}
      </div>
      <button
        type="button"
        className="track"
        style={{ height: rows * ROW_HEIGHT, font: BAR_FONT }}
        aria-expanded={opened}
        data-selected={opened}
        data-name={opened ? "open lane" : instance.id}
        aria-label={`${instance.label}. ${labels.join(", ")}`}
        aria-description={reading.join("; ")}
        onClick={onToggle}
      >
        <span className="thread" style={{ left, width: right - left }} />
        {bars.map((bar) => (
          <Fragment key={`${bar.row} ${bar.from}`}>
            {" "}
            <BarBox bar={bar} />
          </Fragment>
        ))}
      </button>
    </div>
  );
}

function BarBox({ bar }: { bar: PlacedBar<Structure> }) {
  const { name, note } = labelOf(bar, bar.words);
  return (
    <span
      className={bar.argument ? "bar argument" : "bar target"}
      data-cut-before={bar.cutBefore}
      data-cut-after={bar.cutAfter}
      style={{ left: bar.left, width: bar.right - bar.left, top: bar.row * ROW_HEIGHT }}
    >
      <span>
        <bdi>{name}</bdi>
        <small>{note}</small>
      </span>
    </span>
  );
}
