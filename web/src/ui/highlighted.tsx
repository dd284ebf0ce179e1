import "./highlighted.css";
import { type Offsets, type Segment, segmentsOf } from "framespan/browser";
import { hue } from "./format.js";

export interface LabelledInstance {
  target: Offsets[];
  arguments: { role: { name: string; label: string }; spans: Offsets[] }[];
}

interface Props {
  sentence: { start: number; text: string };
  instance: LabelledInstance;
  /** Role names, in the order in which they take their colours. */
  roles: readonly string[];
}

/** One instance in running text: its target is bold, and each argument is coloured and followed by its role. */
export function Highlighted({ sentence, instance, roles }: Props) {
  const runs: Segment<LabelledInstance>[][] = [];
  for (const segment of segmentsOf({ ...sentence, frames: [instance] })) {
    const run = runs.at(-1);
    if (run && argumentOf(run[0]!) === argumentOf(segment)) run.push(segment);
    else runs.push([segment]);
  }
  return (
    <p className="highlighted">
      {runs.map((run) => {
        const words = run.map(({ start, text, targets }) =>
          targets.length > 0 ? <b key={start}>{text}</b> : text,
        );
        const role = argumentOf(run[0]!)?.role;
        if (!role) return words;
        return (
          <mark
            key={run[0]!.start}
            className="hued"
            style={hue(roles.indexOf(role.name))}
            data-role={role.label}
          >
            {words}
          </mark>
        );
      })}
    </p>
  );
}

/** FrameNet's annotators sometimes give words a second role. The first is shown. */
const argumentOf = (segment: Segment<LabelledInstance>) => segment.arguments[0]?.argument;
