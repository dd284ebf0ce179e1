import { randomUUID } from "node:crypto";
import type { RequestHandler } from "express";
import type { Logger } from "pino";
import type { Metrics } from "./metrics.js";

/** The routes that monitors poll. They are counted, but not logged. */
const PROBES = ["/healthz", "/readyz", "/metrics"];

const ROUTES = ["/", "/graphql", "/graphiql.html", "/assets", "/export", ...PROBES];

/** The status, after nginx, of a request whose client left before the answer was sent. */
const CLIENT_LEFT = 499;

/** Logs and counts each request. Neither its URL nor its body is kept, since either may hold a user's text. */
export function observe(logger: Logger, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const id = randomUUID();
    const first = `/${request.path.split("/")[1]}`;
    const route = ROUTES.includes(first) ? first : "other";
    response.set("x-request-id", id).once("close", () => {
      const ms = performance.now() - started;
      const { operation, code, hint } = response.locals;
      const status = response.writableFinished ? response.statusCode : CLIENT_LEFT;
      metrics.record({ route, status, code, seconds: ms / 1000 });
      if (PROBES.includes(route)) return;
      const entry = {
        id,
        method: request.method,
        route,
        status,
        operation,
        code,
        hint,
        ms: Math.round(ms * 10) / 10,
      };
      logger[status >= 500 ? "warn" : "info"](entry, "request");
    });
    next();
  };
}
