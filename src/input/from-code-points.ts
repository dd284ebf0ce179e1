import { type Input, UnreadRecord } from "../parser/input.js";
import { codeUnitsIn } from "../text/code-points.js";

/**
 * Converts a record's offsets from code points to UTF-16 code units. An invalid record is passed on for the
 * parser to refuse.
 */
export function fromCodePoints(input: Input): Input {
  if (typeof input === "string" || input instanceof UnreadRecord || typeof input?.text !== "string")
    return input;
  const { tokens, targets, pageSpans } = input;
  return { ...input, ...JSON.parse(JSON.stringify({ tokens, targets, pageSpans }, codeUnitsIn(input.text))) };
}
