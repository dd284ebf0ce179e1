import type { ApolloServerPlugin } from "@apollo/server";
import {
  type ExecutionResult,
  type FormattedExecutionResult,
  GraphQLError,
  OperationTypeNode,
  subscribe,
} from "graphql";
import { refusalIn } from "./apollo-options.js";
import { INTERNAL_MESSAGE } from "./client-errors.js";

export interface SubscriptionContext {
  /** A transport that can stream gives this, to be handed the results that follow the first. */
  onSubscribed?(later: AsyncIterable<FormattedExecutionResult>): void;
}

/**
 * Apollo Server parses and validates a subscription as it does a query, but cannot run one. This plugin starts it, and
 * makes its first result Apollo's response. So a subscription is refused for the same causes, with the same status.
 */
export function runSubscriptions(onError: (error: unknown) => void): ApolloServerPlugin<SubscriptionContext> {
  /** An error with no code has not passed through a resolver, so it is a fault of ours. */
  function format({ data, errors }: ExecutionResult): FormattedExecutionResult {
    if (!errors) return { data };
    const formatted = errors.map((error) => {
      if (error.extensions.code) return error.toJSON();
      onError(error);
      return { message: INTERNAL_MESSAGE, extensions: { code: "INTERNAL" } };
    });
    const refusal = refusalIn(formatted);
    return refusal ? { errors: [refusal], data: null } : { errors: formatted, data };
  }

  async function* resultsOf(started: Awaited<ReturnType<typeof subscribe>>) {
    if (Symbol.asyncIterator in started) {
      for await (const result of started) yield format(result);
    } else {
      // Resolvers fail in an event, so only a bad variable stops a subscription from starting.
      yield {
        errors: started.errors?.map((error) => ({
          ...error.toJSON(),
          extensions: { code: "BAD_USER_INPUT" },
        })),
      };
    }
  }

  return {
    requestDidStart: async () => ({
      async didResolveOperation({ operation, contextValue }) {
        if (operation?.operation !== OperationTypeNode.SUBSCRIPTION || contextValue.onSubscribed) return;
        throw new GraphQLError('A subscription must be a POST with the header "Accept: text/event-stream".', {
          extensions: { code: "BAD_REQUEST", http: { status: 400 } },
        });
      },
      async responseForOperation({ schema, document, operation, request, contextValue, response }) {
        if (operation?.operation !== OperationTypeNode.SUBSCRIPTION) return null;
        const { operationName, variables: variableValues } = request;
        const results = resultsOf(
          await subscribe({ schema, document, operationName, variableValues, contextValue }),
        );
        const first = await results.next();
        contextValue.onSubscribed!(results);
        return { http: response.http, body: { kind: "single", singleResult: first.value! } };
      },
    }),
  };
}
