import type { GraphQLResolveInfo } from "graphql";
import type { AskOptions, Corpus } from "../../store/corpus.js";
import type { QuestionInput } from "../../store/query/arguments.js";
import type { Page } from "../../store/query/page.js";
import { type Connection, checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import { fieldsUnder, selects } from "../selection.js";
import type { WithCorpus } from "./models.js";

/** What a question to the store costs, which lets a request ask about sixty. */
const QUESTION_COST = 3000;

/** Charges a request for a question, and gives the options to ask it with. Figures that the query does not select are not computed. */
export function askOptions(context: Context, info?: GraphQLResolveInfo): AskOptions {
  const { meter, signal, limits, parser, queue } = context;
  meter.charge(QUESTION_COST);
  const wants = (...names: string[]): boolean =>
    !info || names.some((name) => selects(name, info.fieldNodes, info.fragments));
  return {
    ...{ signal, parser },
    schedule: (characters, work) => queue.run(context, characters, work),
    maxCells: limits.countCells,
    metadata: { isRead: wants("metadata"), maxValues: limits.cost },
    countsAll: !info || wantsField("totalCount", info),
    countsDocuments: wants("documentCount", "interval", "largestDocumentShare"),
    countsWords: wants("perMillionWords", "interval", "wordCount"),
    readsParses: false,
  };
}

/** Whether a field that takes a query of its own is asked for, directly under this one. */
export function wantsField(wanted: string, { fieldNodes, fragments }: GraphQLResolveInfo): boolean {
  return fieldsUnder(fieldNodes, fragments).fields.some(({ name }) => name.value === wanted);
}

/** A page as a connection, with whatever else the page has. */
export async function connectionFrom<Found extends Page<object> & { totalCount: number }>(
  corpus: Corpus,
  { first, after }: { first: number; after?: string | null },
  { limits }: Context,
  fetch: () => Promise<Found>,
): Promise<Omit<Found, "edges"> & Connection<WithCorpus<Found["edges"][number]["node"]>>> {
  checkFirst(first, limits.pageSize);
  const page = await fetch();
  const edges = page.edges.map(({ cursor, node }) => ({ cursor, node: { ...node, corpus } }));
  return {
    ...page,
    nodes: edges.map(({ node }) => node),
    edges,
    pageInfo: {
      hasNextPage: page.hasNextPage,
      hasPreviousPage: after != null,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}

type Where = QuestionInput<"instances">["where"];

/** Narrows the type of `where`, whose `voice` is any string in the schema. That is safe, since the corpus validates its arguments. */
export function typed<Given extends { where?: unknown }>(
  given: Given,
): Omit<Given, "where"> & { where: Where } {
  return { ...given, where: given.where as Where };
}
