import type { ErrorRequestHandler } from "express";
import { type ErrorCode, FramespanError } from "../../errors.js";
import { forClient, INTERNAL_MESSAGE } from "../client-errors.js";
import type { Services } from "../context.js";
import { MAX_BODY } from "../limits.js";

/** The HTTP status of each code. Any other code is a fault of the request, and gets 400. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  UNKNOWN_CORPUS: 404,
  STORE_MISSING: 404,
  CORPUS_CHANGED: 409,
  INPUT_TOO_LARGE: 413,
  INTERNAL: 500,
  STORE_DAMAGED: 500,
  STORE_UNSUPPORTED: 500,
  OVERLOADED: 503,
};

/** Answers in GraphQL's form, where express would send a page with a stack trace. */
export function sendErrors({ onError, folders }: Services): ErrorRequestHandler {
  return (error: Error & { status?: number }, _request, response, _next) => {
    const { code, message } = forClient(explain(error), folders);
    if (code === "INTERNAL" && !response.closed) onError(error);
    response.locals.code = code;
    // A body that has begun is cut off, so that it cannot pass for a whole one.
    if (response.headersSent) return void response.destroy();
    response
      .status(error.status ?? STATUSES[code] ?? 400)
      .json({ errors: [{ message, extensions: { code } }] });
  };
}

function explain(error: Error & { status?: number }): FramespanError {
  if (error instanceof FramespanError) return error;
  // Express marks the faults of a request with a status.
  const { status = 500, message } = error;
  if (status >= 500) return new FramespanError("INTERNAL", INTERNAL_MESSAGE);
  return status === 413
    ? new FramespanError("INPUT_TOO_LARGE", `A request's body may have at most ${MAX_BODY}.`)
    : new FramespanError("BAD_REQUEST", `The request cannot be read: ${message}`);
}
