import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ApolloServer } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { ApolloServerPluginDrainHttpServer } from "@apollo/server/plugin/drainHttpServer";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type ErrorRequestHandler } from "express";
import { FramespanError, messageOf } from "../errors.js";
import type { Parser } from "../parser/parser.js";
import type { Context } from "./context.js";
import { resolvers } from "./resolvers.js";
import { readTypeDefs } from "./type-defs.js";

/** Room for the longest text with its tokens. */
const MAX_BODY = "4mb";

export interface RunningServer {
  url: string;
  /** Lets the requests under way finish first. */
  stop(): Promise<void>;
}

export async function startServer(
  parser: Parser,
  { host, port }: { host: string; port: number },
): Promise<RunningServer> {
  const app = express().disable("x-powered-by");
  const httpServer = createServer(app);
  const apollo = new ApolloServer<Context>({
    typeDefs: await readTypeDefs(),
    resolvers,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError(formatted, error) {
      const cause = unwrapResolverError(error);
      return cause instanceof FramespanError ? { ...formatted, extensions: { code: cause.code } } : formatted;
    },
    plugins: [
      ApolloServerPluginDrainHttpServer({ httpServer }),
      // These three would load pages from Apollo's servers, or report to them.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  const graphql = expressMiddleware(apollo, {
    async context({ res }) {
      const leaving = new AbortController();
      res.once("close", () => leaving.abort());
      return { parser, signal: leaving.signal };
    },
  });
  app.use("/graphql", express.json({ limit: MAX_BODY }), graphql, refuseBody);

  await once(httpServer.listen(port, host), "listening").catch(async (error: unknown) => {
    await apollo.stop();
    throw new FramespanError(
      "INVALID_OPTION",
      `The server cannot listen (${messageOf(error)}). Try another --port or --host.`,
    );
  });
  const { address, family, port: boundPort } = httpServer.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${boundPort}/graphql`,
    stop: () => apollo.stop(),
  };
}

/** Answers a body that cannot be read in GraphQL's form, where express would send a page with a stack trace. */
const refuseBody: ErrorRequestHandler = (error: Error & { status?: number }, _request, response, _next) => {
  const status = error.status ?? 500;
  const extensions = { code: status === 413 ? "INPUT_TOO_LARGE" : "BAD_REQUEST" };
  response
    .status(status)
    .json({ errors: [{ message: `The request's body cannot be read: ${error.message}`, extensions }] });
};
