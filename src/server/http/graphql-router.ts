import type { ServerResponse } from "node:http";
import type { ApolloServerPlugin } from "@apollo/server";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type RequestHandler, type Response, type Router } from "express";
import { FramespanError } from "../../errors.js";
import type { Api } from "../api.js";
import { startApollo } from "../apollo.js";
import { checkSize, LIMITS, MAX_BODY } from "../limits.js";
import { eventStream } from "./event-stream.js";
import { sendErrors } from "./send-errors.js";

/** Finding an error's line and column reads the whole query, so its size is bounded. The longest text still fits inline. */
const MAX_QUERY_LENGTH = LIMITS.textLength + 50_000;
const MAX_QUERY_LINES = 10_000;

/** The reason of every abort. It is shared, since making an error for each request would trace a stack. */
const OVER = new DOMException("The response is over.", "AbortError");

/** Aborted when the response is over, as it is when the client has gone. */
export function signalOf(response: ServerResponse): AbortSignal {
  const leaving = new AbortController();
  if (response.closed) leaving.abort(OVER);
  else response.once("close", () => leaving.abort(OVER));
  return leaving.signal;
}

/** The API as express middleware, with all its limits. It answers at whatever path it is mounted on. */
export async function graphqlRouter(api: Api): Promise<Router> {
  const apollo = await startApollo(api, [noteOutcome]);
  const contextOf = (response: Response) => ({ signal: signalOf(response), locals: response.locals });
  const events = eventStream(apollo, contextOf);
  const graphql = expressMiddleware(apollo, { context: async ({ res }) => contextOf(res) });
  const json = express.json({ limit: MAX_BODY });
  return express.Router().all("/", json, checkQuery, events, graphql).use(sendErrors(api.services));
}

const checkQuery: RequestHandler = (request, response, next) => {
  response.set("cache-control", "no-store");
  if (request.method === "POST" && request.body === undefined)
    throw new FramespanError(
      "BAD_REQUEST",
      'Send a body such as {"query": "…"}, with the header "Content-Type: application/json".',
    );
  const query: unknown = request.body?.query;
  if (typeof query === "string") {
    checkSize("A query", query.length, MAX_QUERY_LENGTH, "characters (give texts as variables)");
    checkSize("A query", query.split(/\r\n?|\n/).length, MAX_QUERY_LINES, "lines");
  }
  next();
};

/** Leaves the operation's name and the first error's code where a logger can find them. */
const noteOutcome: ApolloServerPlugin<{ locals?: Record<string, unknown> }> = {
  requestDidStart: async () => ({
    async willSendResponse({ contextValue: { locals = {} }, operation, response: { body } }) {
      locals.operation = operation?.name?.value.slice(0, 100);
      if (body.kind === "single") locals.code = body.singleResult.errors?.[0]?.extensions?.code;
    },
  }),
};
