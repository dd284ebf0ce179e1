import { useMentions } from "../parse/mentions.js";
import { hue } from "../ui/format.js";
import type { Line } from "./lay-out.js";
import { WORD_FONT } from "./metrics.js";
import type { Structure } from "./structures.js";

/** The words of one line. A target has the colour of its lane. */
export function Words({ cells, structures }: { cells: Line<Structure>["cells"]; structures: Structure[] }) {
  const { entities, lit } = useMentions();
  const mentions = entities[lit ?? -1]?.mentions ?? [];
  return (
    <p className="words" style={{ font: WORD_FONT, paddingLeft: cells[0]!.left }}>
      {cells.map(({ start, left, text, segment: { targets } }, index) => {
        const next = cells[index + 1];
        const isLit = mentions.some((mention) => mention.start < start + text.length && start < mention.end);
        return (
          <span
            key={start}
            className={targets[0] ? "hued evoking" : undefined}
            style={{
              width: next && next.left - left,
              ...(targets[0] && hue(structures.indexOf(targets[0]))),
            }}
          >
            {isLit ? <mark data-lit>{text}</mark> : text}
            {next?.spaceBefore && " "}
          </span>
        );
      })}
    </p>
  );
}
