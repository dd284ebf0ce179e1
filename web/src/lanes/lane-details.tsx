import { type Offsets, segmentsOf } from "framespan/browser";
import type { Sentence } from "../parse/document.js";
import { linkToFrame } from "../route.js";
import { percent } from "../ui/format.js";
import type { Structure } from "./structures.js";

/** Frames less likely than this would be shown as 0%. */
const LEAST_SHOWN = 0.005;

/** All that the parser says of one instance or predicate, in words. */
export function LaneDetails({ structure, sentence }: { structure: Structure; sentence: Sentence }) {
  const { frame, label, sense, traits } = structure;
  const quote = (spans: Offsets[]) =>
    segmentsOf({ ...sentence, frames: [{ target: spans }] })
      .flatMap(({ text, targets }) => (targets.length > 0 ? text : []))
      .join(" … ");
  const alternatives = structure.alternatives.filter(({ confidence }) => confidence >= LEAST_SHOWN);
  return (
    <div className="instance-details">
      <table>
        <tbody>
          <tr>
            <th scope="row">Target</th>
            <td>{quote(structure.target)}</td>
            <td>{sense}</td>
            <td>{percent(structure.confidence)}</td>
          </tr>
          {structure.arguments.map(({ label, kind, spans, confidence }) => (
            <tr key={`${kind} ${label} ${spans[0]!.start}`}>
              <th scope="row">{label}</th>
              <td>{quote(spans)}</td>
              <td>{kind}</td>
              <td>{percent(confidence)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {traits.length > 0 && <div className="faint">{traits.join(" · ")}</div>}
      <p>
        {frame ? (
          <a href={linkToFrame(frame)}>About {label}</a>
        ) : (
          "This word has no frame here, so its roles are PropBank's."
        )}
        {alternatives.length > 0 && <span>Next best:</span>}
        {alternatives.map((other) => (
          <span key={other.frame.name}>
            <a href={linkToFrame(other.frame.name)}>{other.frame.label}</a> {percent(other.confidence)}
          </span>
        ))}
      </p>
    </div>
  );
}
