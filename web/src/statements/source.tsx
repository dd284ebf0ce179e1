import { segmentsOf } from "framespan/browser";
import { useMemo } from "react";
import type { Sentence } from "../parse/document.js";
import { useMentions } from "../parse/mentions.js";

/** A sentence as it was written. Its mentions light up, and can be pointed at. */
export function Source({ sentence }: { sentence: Sentence }) {
  const { entities, lit, point } = useMentions();
  const segments = useMemo(() => {
    const { start, text } = sentence;
    const inside = entities.flatMap(({ mentions }, entity) =>
      mentions
        .filter((mention) => mention.start >= start && mention.end <= start + text.length)
        .map((mention) => ({ entity, target: [mention], length: mention.end - mention.start })),
    );
    // Where one mention lies inside another, the pointer is on the shorter.
    return segmentsOf({ start, text, frames: inside.sort((left, right) => left.length - right.length) });
  }, [sentence, entities]);
  return (
    <p className="source-text" dir={sentence.english ? "ltr" : "auto"}>
      {segments.map(({ start, text, targets }) =>
        targets[0] ? (
          <span
            key={start}
            data-lit={targets.some(({ entity }) => entity === lit)}
            onPointerEnter={() => point(targets[0]!.entity)}
            onPointerLeave={() => point(undefined)}
          >
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </p>
  );
}
