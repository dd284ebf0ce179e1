import type { EventsQuery } from "../../api/queries.generated.js";
import { hue } from "../../ui/format.js";
import { Highlighted } from "../../ui/highlighted.js";
import { Verdict } from "../parts/verdict.js";
import { isolated } from "../parts/wording.js";
import { Source } from "../sentences/source.js";

/** One event: a row of its cells, and under that the sentence that they are from. */
export function EventRows({ event }: { event: EventsQuery["corpus"]["events"]["nodes"][number] }) {
  const { cells, target, cue, sentence } = event;
  const marked = cells.map(({ column, fillers }) => ({
    role: { name: column, label: column },
    spans: fillers,
  }));
  return (
    <tbody>
      <tr>
        {cells.map(({ column, names, text }, at) => (
          <td key={column} className="hued" style={hue(at)} data-column={column}>
            {names.map(isolated).join(", ") || text}
          </td>
        ))}
        <td>
          <Verdict event={event} cue={cue} always />
        </td>
      </tr>
      <tr>
        <td colSpan={cells.length + 1}>
          <Highlighted
            sentence={sentence}
            instance={{ target, arguments: marked }}
            roles={cells.map(({ column }) => column)}
          />
          <Source found={event} />
        </td>
      </tr>
    </tbody>
  );
}
