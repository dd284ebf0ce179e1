import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import type { FormattedExecutionResult } from "graphql";
import { FramespanError } from "../errors.js";
import type { Api } from "./api.js";
import { apolloOptionsFor } from "./apollo-options.js";
import { INTERNAL_MESSAGE } from "./client-errors.js";
import { queryCache } from "./query-cache.js";
import { runSubscriptions } from "./subscriptions.js";

/** The Apollo Server that runs every query of framespan's own, whether it comes by HTTP or from the command. */
export async function startApollo(api: Api, plugins: ApolloServerPlugin[] = []): Promise<ApolloServer> {
  if (api instanceof Promise)
    throw new FramespanError("INVALID_OPTION", "createApi gives a promise. Await it first.");
  const { schema, services } = api;
  const options = apolloOptionsFor(services.limits);
  const apollo = new ApolloServer({
    ...options,
    schema,
    introspection: true,
    documentStore: queryCache(),
    persistedQueries: false,
    stopOnTerminationSignals: false,
    logger: { debug() {}, info() {}, warn() {}, error: services.onError },
    // GraphQL's own faults, such as a null where the schema allows none, do not pass through a resolver.
    formatError(formatted, error) {
      if (formatted.extensions?.code !== "INTERNAL_SERVER_ERROR")
        return options.formatError!(formatted, error);
      services.onError(error);
      return { ...formatted, message: INTERNAL_MESSAGE, extensions: { code: "INTERNAL" } };
    },
    plugins: [...options.plugins, runSubscriptions(services.onError), ...plugins],
  });
  await apollo.start();
  return apollo;
}

/** Runs one query with no HTTP, and gives the body that `graphqlRouter` would send. */
export async function executeQuery(
  api: Api,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<FormattedExecutionResult> {
  const apollo = await startApollo(api);
  const { body } = await apollo.executeOperation({ query, variables }).finally(() => apollo.stop());
  // The schema has no `@defer`, so a response always comes whole.
  return (body as Extract<typeof body, { kind: "single" }>).singleResult;
}
