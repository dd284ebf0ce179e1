import type { ApolloServerOptions, ApolloServerPlugin, BaseContext } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { GraphQLFormattedError } from "graphql";
import { FramespanError } from "../errors.js";
import { LIMITS, type Limits } from "./limits.js";
import { refuseNullVariables } from "./null-variables.js";
import { limitQueryShape } from "./query-shape.js";

/** The seconds that a refused client is told to wait. */
const RETRY_AFTER = "1";

type Options = Pick<
  ApolloServerOptions<BaseContext>,
  | "includeStacktraceInErrorResponses"
  | "parseOptions"
  | "validationOptions"
  | "validationRules"
  | "formatError"
>;

/** What Apollo Server needs to enforce the limits on a query's shape, keep the error codes, and report to no one. */
export function apolloOptions(): Options & { plugins: ApolloServerPlugin[] } {
  return apolloOptionsFor(LIMITS);
}

export function apolloOptionsFor(limits: Limits): ReturnType<typeof apolloOptions> {
  return {
    includeStacktraceInErrorResponses: false,
    parseOptions: { maxTokens: limits.queryTokens },
    validationOptions: { maxErrors: 20 },
    validationRules: [limitQueryShape(limits)],
    formatError,
    plugins: [
      refuseNullVariables,
      refuseWhole,
      // These would load pages from Apollo's servers, or report to them.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      // This would run a hook for every value of a response.
      ApolloServerPluginCacheControlDisabled(),
    ],
  };
}

/** Restores the code of a `FramespanError`, since Apollo gives all errors of validation the same one. */
function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  let cause = error;
  while (cause instanceof Error && "originalError" in cause) cause = cause.originalError;
  return cause instanceof FramespanError ? { ...formatted, extensions: { code: cause.code } } : formatted;
}

export function refusalIn(errors: readonly GraphQLFormattedError[]): GraphQLFormattedError | undefined {
  return errors.find(({ extensions }) =>
    ["QUERY_TOO_COMPLEX", "OVERLOADED"].includes(String(extensions?.code)),
  );
}

/** A request that costs too much or finds the queue full gets one error, and none of the data built so far. */
const refuseWhole: ApolloServerPlugin = {
  requestDidStart: async () => ({
    async willSendResponse({ response }) {
      if (response.body.kind !== "single") return;
      const result = response.body.singleResult;
      const refusal = refusalIn(result.errors ?? []);
      if (!refusal) return;
      response.body.singleResult = { errors: [refusal], ...("data" in result && { data: null }) };
      if (refusal.extensions?.code !== "OVERLOADED") return;
      response.http.status = 503;
      response.http.headers.set("retry-after", RETRY_AFTER);
    },
  }),
};
