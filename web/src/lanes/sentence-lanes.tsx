import "./lanes.css";
import { useMemo, useState } from "react";
import type { Instance, Sentence } from "../parse/instance.js";
import { InstanceDetails } from "../parse/instance-details.js";
import { hue } from "../ui/format.js";
import { useWidth } from "../ui/use-width.js";
import { LaneRow } from "./lane-row.js";
import { type Line, layOut } from "./lay-out.js";
import { useMetrics, WORD_FONT } from "./metrics.js";

/** One sentence, with a lane for each of its instances. */
export function SentenceLanes({ sentence }: { sentence: Sentence }) {
  const [ruler, width] = useWidth();
  const metrics = useMetrics(width);
  const lines = useMemo(() => (metrics.line > 0 ? layOut(sentence, metrics) : []), [sentence, metrics]);
  const [pointed, setPointed] = useState<Instance>();
  const [opened, setOpened] = useState<string>();

  return (
    <section className="sentence" aria-label={sentence.text}>
      <div className="ruler" ref={ruler} />
      {lines.map(({ cells, lanes }, place) => (
        <div className="line" key={cells[0]!.start}>
          <Words cells={cells} instances={sentence.frames} />
          {lanes.map((lane) => {
            const { instance } = lane;
            const key = `${place} ${instance.target[0]?.start} ${instance.frame.name}`;
            return (
              <div key={key} className="hued" style={hue(sentence.frames.indexOf(instance))}>
                <LaneRow
                  lane={lane}
                  pointed={pointed === instance}
                  opened={opened === key}
                  onPoint={(on) => setPointed(on ? instance : undefined)}
                  onToggle={() => setOpened(opened === key ? undefined : key)}
                />
                {opened === key && <InstanceDetails instance={instance} sentence={sentence} />}
              </div>
            );
          })}
        </div>
      ))}
      {sentence.frames.length === 0 && (
        <p className="frameless">
          {sentence.english ? "No frames in this sentence." : "This sentence is not English."}
        </p>
      )}
    </section>
  );
}

function Words({ cells, instances }: { cells: Line<Instance>["cells"]; instances: Instance[] }) {
  return (
    <p className="words" style={{ font: WORD_FONT, paddingLeft: cells[0]!.left }}>
      {cells.map(({ start, left, text, segment: { targets } }, index) => {
        const next = cells[index + 1];
        return (
          <span
            key={start}
            className={targets[0] ? "hued evoking" : undefined}
            style={{ width: next && next.left - left, ...(targets[0] && hue(instances.indexOf(targets[0]))) }}
          >
            {next?.spaceBefore ? `${text} ` : text}
          </span>
        );
      })}
    </p>
  );
}
