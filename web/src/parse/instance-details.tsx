import { type Offsets, segmentsOf } from "framespan/browser";
import { linkToFrame } from "../route.js";
import { percent } from "../ui/format.js";
import type { Instance, Sentence } from "./instance.js";

/** Frames less likely than this would be shown as 0%. */
const LEAST_SHOWN = 0.005;

/** All that the parser says of one instance, in words. */
export function InstanceDetails({ instance, sentence }: { instance: Instance; sentence: Sentence }) {
  const { frame, lexicalUnit, negated, modal, voice } = instance;
  const quote = (spans: Offsets[]) =>
    segmentsOf({ ...sentence, frames: [{ target: spans }] })
      .flatMap(({ text, targets }) => (targets.length > 0 ? text : []))
      .join(" … ");
  const traits = [lexicalUnit?.name, voice, negated && "negated", modal && `with “${modal}”`];
  const alternatives = instance.alternatives.filter(({ confidence }) => confidence >= LEAST_SHOWN);
  return (
    <div className="instance-details">
      <table>
        <tbody>
          <tr>
            <th scope="row">Target</th>
            <td>{quote(instance.target)}</td>
            <td>{traits.filter(Boolean).join(", ")}</td>
            <td>{percent(instance.confidence)}</td>
          </tr>
          {instance.arguments.map(({ role, spans, confidence }) => (
            <tr key={role.name}>
              <th scope="row">{role.label}</th>
              <td>{quote(spans)}</td>
              <td>{role.coreType}</td>
              <td>{percent(confidence)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        <a href={linkToFrame(frame.name)}>About {frame.label}</a>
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
