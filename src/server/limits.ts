import { FramespanError } from "../errors.js";

/** What one request may ask for. The schema's `Limits` describes the main ones, and docs/graphql.md all of them. */
export const LIMITS = {
  textLength: 250_000,
  batchSize: 1000,
  sentenceTokens: 2000,
  sentenceTargets: 500,
  targetSpans: 25_000,
  targetLength: 500,
  pageSize: 2000,
  frameExamples: 20,
  searchLength: 200,
  /** The counts times groups of one answer. */
  countCells: 200_000,
  cost: 200_000,
  costPerCharacter: 10,
  queryTokens: 20_000,
  depth: 20,
  fields: 5000,
  aliases: 200,
  /** The meter does not see introspection, and one answer to it is large. */
  introspectionAliases: 20,
  /** GraphQL's validation compares fragments, and fields of one name, in pairs. So its time is quadratic in these two. */
  repeats: 100,
  repeatsWithArguments: 20,
};

export type Limits = Readonly<typeof LIMITS>;

/** The largest `Int` of GraphQL. It stands for no limit, since `service { limits }` cannot give infinity. */
const MAX_INT = 2 ** 31 - 1;

export const NO_LIMITS = Object.fromEntries(Object.keys(LIMITS).map((name) => [name, MAX_INT])) as Limits;

/** The largest body of a request: room for the longest text with its tokens. Express parses this string as a size. */
export const MAX_BODY = "4 MB";

/** Refuses an amount above its limit: "<owner> may have at most <limit> <things>, but…". */
export function checkSize(owner: string, amount: number, limit: number, things: string): void {
  if (amount <= limit) return;
  throw new FramespanError(
    "INPUT_TOO_LARGE",
    `${owner} may have at most ${limit.toLocaleString("en")} ${things}, but this has ${amount.toLocaleString("en")}.`,
  );
}
