import "./lanes.css";
import { memo, useMemo, useState } from "react";
import type { Sentence } from "../parse/document.js";
import { changeRoute } from "../route.js";
import { hue } from "../ui/format.js";
import { useWidth } from "../ui/use-width.js";
import { LaneDetails } from "./lane-details.js";
import { LaneRow } from "./lane-row.js";
import { layOut } from "./lay-out.js";
import { useMetrics } from "./metrics.js";
import { type Structure, structuresOf } from "./structures.js";
import { Words } from "./words.js";

interface Props {
  sentence: Sentence;
  /** The id of the structure whose details are open. */
  open: string | null;
  /** An offset in the line on which it was selected, since it has a lane on each line that it reaches. */
  at: number;
}

/** One sentence, with a lane for each of its instances and for each predicate that has no frame. */
export const SentenceLanes = memo(function SentenceLanes({ sentence, open, at }: Props) {
  const [ruler, width] = useWidth();
  const metrics = useMetrics(width);
  const structures = useMemo(() => structuresOf(sentence), [sentence]);
  const lines = useMemo(
    () =>
      metrics.line > 0 && structures.length > 0 ? layOut({ ...sentence, frames: structures }, metrics) : [],
    [sentence, structures, metrics],
  );
  const [pointed, setPointed] = useState<Structure>();
  const withOpen = lines.filter(({ lanes }) => lanes.some(({ instance }) => instance.id === open));
  const openLine = withOpen.findLast(({ cells }) => cells[0]!.start <= at) ?? withOpen[0];

  return (
    <div className="sentence" data-landmark>
      <div className="ruler" ref={ruler} />
      {lines.map((line) => (
        <div className="line" key={line.cells[0]!.start}>
          <Words cells={line.cells} structures={structures} />
          {line.lanes.map((lane) => {
            const structure = lane.instance;
            const opened = line === openLine && structure.id === open;
            const selection = { open: structure.id, at: String(line.cells[lane.bars[0]!.from]!.start) };
            return (
              <div key={structure.id} className="hued" style={hue(structures.indexOf(structure))}>
                <LaneRow
                  lane={lane}
                  pointed={pointed === structure}
                  opened={opened}
                  onPoint={(on) => setPointed(on ? structure : undefined)}
                  onToggle={() => changeRoute(opened ? { open: undefined, at: undefined } : selection)}
                />
                {opened && <LaneDetails structure={structure} sentence={sentence} />}
              </div>
            );
          })}
        </div>
      ))}
      {structures.length === 0 && (
        <div className="frameless">
          <p dir={sentence.english ? "ltr" : "auto"}>{sentence.text}</p>
          <p>{sentence.english ? "No frames in this sentence." : "This sentence is not English."}</p>
        </div>
      )}
    </div>
  );
});
