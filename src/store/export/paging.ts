import type { Field } from "../query/fields.js";
import type { Page } from "../query/page.js";
import type { Answer } from "./write-answer.js";

/** The most metadata values that a page may have room for. A corpus with many fields gets shorter pages. */
const PAGE_VALUES = 20_000;

type Paging<Node> = Pick<Answer<Node>, "next" | "hasMore">;

/** Walks a list by its cursors. Only the last cursor is kept between pages, so a paused export holds no rows. */
export function pagesOf<Node>(
  { first = Number.POSITIVE_INFINITY, after }: { first?: number | undefined; after?: string | undefined },
  fields: readonly Field[],
  fetch: (page: { first: number; after: string | undefined }) => Promise<Page<Node>>,
): Paging<Node> {
  const longest = Math.ceil(PAGE_VALUES / fields.length);
  let [left, cursor, hasMore] = [first, after, true];
  return {
    async next(size) {
      if (left === 0 || !hasMore) return [];
      const { edges, hasNextPage } = await fetch({ first: Math.min(left, size, longest), after: cursor });
      [left, cursor, hasMore] = [left - edges.length, edges.at(-1)?.cursor, hasNextPage];
      return edges.map(({ node }) => node);
    },
    hasMore: () => hasMore,
  };
}

/** Hands out the rows of an answer that has been computed whole. */
export function slicesOf<Row>(rows: Iterator<Row>, hasMore: boolean): Paging<Row> {
  return {
    async next(size) {
      const page: Row[] = [];
      for (let row = rows.next(); !row.done; row = rows.next()) if (page.push(row.value) === size) break;
      return page;
    },
    hasMore: () => hasMore,
  };
}
