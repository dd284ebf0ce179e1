import type { GraphQLResolveInfo } from "graphql";
import type { AskOptions, Corpus } from "../../store/corpus.js";
import type { Page } from "../../store/query/page.js";
import { type Connection, checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import { fieldsUnder, selects } from "../selection.js";
import type { WithCorpus } from "./models.js";

/** What a question to the store costs, which lets a request ask about sixty. */
const QUESTION_COST = 3000;

/** Charges a request for a question, and gives the options to ask it with. Figures that the query does not select are not computed. */
export function askOptions({ meter, signal, limits }: Context, info?: GraphQLResolveInfo): AskOptions {
  meter.charge(QUESTION_COST);
  return {
    signal,
    maxCells: limits.countCells,
    metadata: {
      isRead: !info || selects("metadata", info.fieldNodes, info.fragments),
      maxValues: limits.cost,
    },
    countsDocuments: info && selects("documentCount", info.fieldNodes, info.fragments),
  };
}

/** Whether a connection's `totalCount` is asked for, since it takes a query of its own. */
export function wantsTotal({ fieldNodes, fragments }: GraphQLResolveInfo): boolean {
  return fieldsUnder(fieldNodes, fragments).fields.some(({ name }) => name.value === "totalCount");
}

export async function connectionFrom<Node>(
  corpus: Corpus,
  { first, after }: { first: number; after?: string | null },
  { limits }: Context,
  fetch: () => Promise<Page<Node> & { totalCount: number }>,
): Promise<Connection<WithCorpus<Node>>> {
  checkFirst(first, limits.pageSize);
  const { hasNextPage, totalCount, ...page } = await fetch();
  const edges = page.edges.map(({ cursor, node }) => ({ cursor, node: { ...node, corpus } }));
  return {
    nodes: edges.map(({ node }) => node),
    edges,
    totalCount,
    pageInfo: {
      hasNextPage,
      hasPreviousPage: after != null,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}
