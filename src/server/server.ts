import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import type { Logger } from "pino";
import { FramespanError, messageOf } from "../errors.js";
import type { Api } from "./api.js";
import { Downloads } from "./corpus/downloads.js";
import { exportRouter } from "./corpus/export-router.js";
import { allowOrigins, requireHost, requireToken } from "./http/access.js";
import { compress } from "./http/compress.js";
import { drainerOf } from "./http/drain.js";
import { explorerFiles, sendBrowsersToGraphiql } from "./http/explorer-files.js";
import { graphqlRouter } from "./http/graphql-router.js";
import { createMetrics } from "./http/metrics.js";
import { observe } from "./http/observe.js";
import { sendErrors } from "./http/send-errors.js";

export interface ServerOptions {
  host: string;
  port: number;
  token?: string | undefined;
  /** The origins whose pages may read the answers. */
  cors?: string[] | undefined;
  /** The names that a loopback server with no token answers to, besides `localhost`. */
  allowHost?: string[] | undefined;
  drainSeconds: number;
}

export interface RunningServer {
  /** Such as `http://127.0.0.1:4000`. */
  origin: string;
  isLoopback: boolean;
  /** Lets the requests under way finish first. */
  stop(): Promise<void>;
}

/** Longer than the minute for which load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE = 65_000;

export async function startServer(api: Api, logger: Logger, options: ServerOptions): Promise<RunningServer> {
  const { host, port, token, cors = [], allowHost = [], drainSeconds } = options;
  const { parser } = api.services;
  const metrics = createMetrics(api.services);
  const graphql = await graphqlRouter(api);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE });
  const drain = drainerOf(server);
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new FramespanError(
      "INVALID_OPTION",
      `The server cannot listen (${messageOf(error)}). Try another --port or --host.`,
    );
  });
  const { address, family, port: boundPort } = server.address() as AddressInfo;
  const isLoopback = address === "::1" || address.startsWith("127.");

  const app = express().disable("x-powered-by").disable("etag");
  app.use(observe(logger, metrics), compress(), (_request, response, next) => {
    response.set({ "x-content-type-options": "nosniff", "referrer-policy": "no-referrer" });
    next();
  });
  app.get("/healthz", (_request, response) => response.json({ status: "ok" }));
  app.get("/readyz", (_request, response) => {
    const status = !server.listening ? "draining" : parser.workers.ready > 0 ? "ok" : "no workers";
    response.status(status === "ok" ? 200 : 503).json({ status });
  });
  if (isLoopback && token === undefined) app.use(requireHost([host, ...allowHost]));
  app.use(allowOrigins(cors));
  app.get("/graphql", sendBrowsersToGraphiql);
  if (token !== undefined) app.use(["/graphql", "/metrics", "/export"], requireToken(token));
  const downloads = new Downloads();
  app.use("/graphql", (_request, _response, next) => {
    downloads.noteRequest();
    next();
  });
  app.use("/graphql", graphql);
  app.use("/export", exportRouter(api.services, downloads));
  app.get("/metrics", async (_request, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
  app.use(explorerFiles(), () => {
    throw new FramespanError(
      "NOT_FOUND",
      "Nothing is at this path. The API is at /graphql, and the explorer at /.",
    );
  });
  server.on("request", app.use(sendErrors(api.services)));

  return {
    origin: `http://${family === "IPv6" ? `[${address}]` : address}:${boundPort}`,
    isLoopback,
    stop: () => drain(drainSeconds),
  };
}
