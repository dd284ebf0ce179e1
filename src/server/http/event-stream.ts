import type { ApolloServer } from "@apollo/server";
import type { Request, RequestHandler, Response } from "express";
import type { ExecutionResult, FormattedExecutionResult } from "graphql";
import { createHandler, type RequestParams } from "graphql-sse";
import { FramespanError } from "../../errors.js";
import type { SubscriptionContext } from "../subscriptions.js";

const EVENT_STREAM = "text/event-stream";

/** A GET is left out, since any site could send one from a visitor's browser with no preflight. */
const wantsEvents = (request: Request) =>
  request.method === "POST" &&
  request.accepts("application/json", "application/graphql-response+json", EVENT_STREAM) === EVENT_STREAM;

/** Answers as server-sent events, in the "distinct connections" mode of the graphql-sse protocol. */
export function eventStream(apollo: ApolloServer, contextOf: (response: Response) => object): RequestHandler {
  async function start(response: Response, { query, variables, operationName }: RequestParams) {
    let later: AsyncIterable<FormattedExecutionResult> | [] = [];
    const contextValue: SubscriptionContext = {
      ...contextOf(response),
      onSubscribed(results) {
        later = results;
      },
    };
    const { body, http } = await apollo.executeOperation(
      { query, variables, operationName },
      { contextValue },
    );
    const first = (body as Extract<typeof body, { kind: "single" }>).singleResult;
    // The protocol wants errors as events. A full queue keeps its status, since clients then try again by themselves.
    if (http.status === 503) {
      response.set(Object.fromEntries(http.headers));
      throw new FramespanError("OVERLOADED", first.errors![0]!.message);
    }
    async function* results() {
      yield first;
      for await (const result of later) {
        response.locals.code ??= result.errors?.[0]?.extensions?.code;
        yield result;
      }
    }
    return results() as AsyncIterable<ExecutionResult>;
  }

  const handle = createHandler<Response>({
    // No token for a stream means that each operation has a connection of its own.
    authenticate: () => null,
    onSubscribe: ({ raw }, parameters) => start(raw, parameters),
  });

  return async (request, response, next) => {
    if (!wantsEvents(request)) return next();
    const headers = new Headers({ accept: EVENT_STREAM, "content-type": "application/json" });
    const [events] = await handle({
      method: "POST",
      url: request.url,
      headers,
      body: request.body,
      raw: response,
      context: undefined,
    });
    if (events === null || typeof events === "string")
      throw new FramespanError("BAD_REQUEST", 'Send a body such as {"query": "…", "variables": {}}.');
    // The second header stops nginx from holding events back.
    response.type(EVENT_STREAM).set("x-accel-buffering", "no");
    // A client that leaves aborts the context's signal, which ends the events.
    for await (const event of events) {
      response.write(event);
      // A compressor also holds events back. Those of one turn of the event loop are flushed together.
      setImmediate(() => response.closed || response.flush?.());
    }
    response.end();
  };
}
