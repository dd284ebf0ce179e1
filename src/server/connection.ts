import { FramespanError } from "../errors.js";
import type { Context } from "./context.js";
import type { PageInfo } from "./schema.generated.js";

export interface Connection<Node> {
  nodes: Node[];
  edges: { cursor: string; node: Node }[];
  pageInfo: PageInfo;
  totalCount: number;
}

export function checkFirst(first: number, most: number, name = "first"): number {
  if (first >= 0 && first <= most) return first;
  throw new FramespanError(
    first < 0 ? "INVALID_INPUT" : "INPUT_TOO_LARGE",
    `Expected "${name}" to be from 0 to ${most.toLocaleString("en")}, but it is ${first}.`,
  );
}

/** A page of a list that does not change, as a Relay connection. A cursor is a place in the list. */
export function connectionOf<Node>(
  all: readonly Node[],
  { first, after }: { first?: number | null; after?: string | null },
  { limits }: Context,
): Connection<Node> {
  if (after != null && !/^\d+$/.test(after))
    throw new FramespanError("INVALID_INPUT", `Expected "after" to be a cursor, but it is "${after}".`);
  const start = after == null ? 0 : Number(after) + 1;
  const nodes = all.slice(start, start + checkFirst(first ?? limits.pageSize, limits.pageSize));
  const edges = nodes.map((node, index) => ({ cursor: String(start + index), node }));
  return {
    nodes,
    edges,
    totalCount: all.length,
    pageInfo: {
      hasNextPage: start + nodes.length < all.length,
      hasPreviousPage: start > 0,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}
