import { expect } from "vitest";

/** Matches a parse that differs from this one only by rounding: in its probabilities, and by under 0.005. */
export function butForRounding(parse: unknown): unknown {
  return JSON.parse(JSON.stringify(parse), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 2) : value,
  );
}
