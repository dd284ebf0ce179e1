import { FramespanError } from "../errors.js";

/** What one request may ask for. The schema's `Limits` describes each. */
export const LIMITS = {
  textLength: 250_000,
  batchSize: 1000,
  sentenceTokens: 2000,
  sentenceTargets: 500,
  targetSpans: 25_000,
  targetLength: 500,
  pageSize: 2000,
  depth: 20,
  aliases: 200,
  cost: 200_000,
  costPerCharacter: 10,
} as const;

/** The largest body of a request: room for the longest text with its tokens. Express reads it as it is written. */
export const MAX_BODY = "4 MB";

/** Refuses an amount above its limit: "<owner> may have at most <limit> <things>, but…". */
export function checkSize(owner: string, amount: number, limit: number, things: string): void {
  if (amount <= limit) return;
  throw new FramespanError(
    "INPUT_TOO_LARGE",
    `${owner} may have at most ${limit.toLocaleString("en")} ${things}, but this has ${amount.toLocaleString("en")}.`,
  );
}
