import type { GraphiQLProps } from "graphiql";
import { type FormattedExecutionResult, getOperationAST } from "graphql";
import { execute, subscribe } from "../api/transport.js";

/** Runs GraphiQL's operations, and tells of any that lacks the token. */
export function fetcherOf(onUnauthenticated: () => void): GraphiQLProps["fetcher"] {
  function checked(result: FormattedExecutionResult) {
    if (result.errors?.[0]?.extensions?.code === "UNAUTHENTICATED") onUnauthenticated();
    return result as object;
  }
  return (operation, { headers, documentAST } = {}) => {
    const isSubscription =
      documentAST && getOperationAST(documentAST, operation.operationName)?.operation === "subscription";
    if (!isSubscription) return execute(operation, { headers }).then(checked);
    // GraphiQL shows only the latest result, so at the end it is given them all.
    return {
      subscribe({ next, error, complete }: Record<"next" | "error" | "complete", (value?: unknown) => void>) {
        const leaving = new AbortController();
        const results: object[] = [];
        async function read() {
          for await (const result of subscribe(operation, { headers, signal: leaving.signal })) {
            results.push(checked(result));
            if (results.length === 1) next(results[0]);
          }
          if (results.length > 1) next({ events: results });
        }
        read().then(complete, error);
        return { unsubscribe: () => leaving.abort() };
      },
    };
  };
}
