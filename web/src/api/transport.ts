// The page's only way to the API. The static site's build replaces this file with `site/transport.ts`.
import type { FormattedExecutionResult } from "graphql";
import { createClient, NetworkError, type RequestParams } from "graphql-sse";
import { authorization } from "./token.js";

/** False in the static site, which has no corpora, no definitions and no GraphiQL. */
export const HAS_SERVER: boolean = true;

export interface Operation {
  query: string;
  variables?: object;
  operationName?: string | null;
}

export interface Sending {
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

/** Runs a query. It rejects if no GraphQL comes back. */
export async function execute(operation: Operation, sending: Sending): Promise<FormattedExecutionResult> {
  const headers = headersOf(sending);
  headers.set("content-type", "application/json");
  const body = JSON.stringify(operation);
  return (await fetch("graphql", { method: "POST", headers, body, signal: sending.signal })).json();
}

/** Runs a subscription, as server-sent events. It throws if the connection is lost before the end. */
export async function* subscribe(
  operation: Operation,
  sending: Sending,
): AsyncGenerator<FormattedExecutionResult> {
  const headers = Object.fromEntries(headersOf(sending));
  // Trying again would give the first sentences twice.
  const client = createClient({ url: "graphql", headers, retryAttempts: 0 });
  sending.signal?.addEventListener("abort", () => client.dispose());
  try {
    yield* client.iterate(operation as RequestParams) as AsyncIterable<FormattedExecutionResult>;
  } catch (error) {
    if (!(error instanceof NetworkError && error.response)) throw error;
    yield await error.response.json();
  }
}

function headersOf(sending: Sending): Headers {
  const headers = new Headers(authorization());
  for (const [name, value] of Object.entries(sending.headers ?? {})) headers.set(name, value);
  return headers;
}
