import { verdictOf } from "../../parse/document.js";
import { quoted } from "./wording.js";

interface Props {
  event: { happened?: number | null; negated: boolean };
  cue: string | null | undefined;
  /** Whether to say so of a plain assertion too. */
  always?: boolean;
}

/** Whether the text presents an event as real. It has the cue, so that a claim does not read as a fact. */
export function Verdict({ event, cue, always }: Props) {
  const verdict = verdictOf(event);
  if (event.happened == null || !(verdict || cue || always)) return null;
  return (
    <span className="reality" data-real={!verdict}>
      {verdict ?? (cue ? "presented as real" : "happened")}
      {cue && `: ${quoted(cue)}`}
    </span>
  );
}
