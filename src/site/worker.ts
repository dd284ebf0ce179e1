// The static explorer's stand-in for a server: a Web Worker that runs GraphQL.
import {
  execute,
  type FormattedExecutionResult,
  type GraphQLSchema,
  getOperationAST,
  parse,
  subscribe,
} from "graphql";
import { sendStream } from "../web-host/port-stream.js";
import type { SiteRequest } from "./protocol.js";
import { createTabSchema } from "./tab-api.js";

let loading: Promise<GraphQLSchema> | undefined;

self.onmessage = ({ data }: MessageEvent<SiteRequest>) => {
  const call = new AbortController();
  sendStream(resultsOf(data, call.signal), data.port, () => call.abort());
};

/** The page's operations were validated against the schema when it was built. */
async function* resultsOf(
  { folder, operation }: SiteRequest,
  signal: AbortSignal,
): AsyncGenerator<FormattedExecutionResult> {
  loading ??= createTabSchema(folder, (status) => postMessage(status)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  const { query, variables, operationName } = operation;
  const document = parse(query);
  const run = getOperationAST(document, operationName)?.operation === "subscription" ? subscribe : execute;
  const variableValues = { ...variables };
  const outcome = await run({
    schema: await loading,
    document,
    operationName,
    variableValues,
    contextValue: { signal },
  });
  for await (const { data, errors } of Symbol.asyncIterator in outcome ? outcome : [outcome])
    yield { data, errors: errors?.map((error) => error.toJSON()) };
}
