import { type Input, UnreadRecord } from "../parser/input.js";
import { codeUnitsIn } from "../text/code-points.js";

/** A record whose offsets count code points, with offsets in code units. A bad one is left for the parser to refuse. */
export function fromCodePoints(input: Input): Input {
  if (typeof input === "string" || input instanceof UnreadRecord || typeof input?.text !== "string")
    return input;
  const { tokens, targets } = input;
  return { ...input, ...JSON.parse(JSON.stringify({ tokens, targets }, codeUnitsIn(input.text))) };
}
