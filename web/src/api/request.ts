import type { FormattedExecutionResult } from "graphql";
import { execute, type Operation } from "./transport.js";

/** The text of a query. Its other keys are never set: they carry its types. */
export interface Query<Data, Variables> {
  text: string;
  data?: Data;
  variables?: Variables;
}

export interface Failure {
  /** The API's code, `UNREACHABLE` if no GraphQL came back, or `STOPPED` if the user stopped waiting. */
  code: string;
  message: string;
}

export type Outcome<Data> = { data: Data; failure?: never } | { data?: never; failure: Failure };

export const UNREACHABLE: Failure = {
  code: "UNREACHABLE",
  message: "Check that framespan serve is still running.",
};

export const STOPPED: Failure = { code: "STOPPED", message: "The answer had not all come." };

export function outcomeOf<Data>({ data, errors }: FormattedExecutionResult): Outcome<Data> {
  const error = errors?.[0];
  if (error)
    return { failure: { code: String(error.extensions?.code ?? "INTERNAL"), message: error.message } };
  return data ? { data: data as Data } : { failure: UNREACHABLE };
}

export function request<Data>(operation: Operation, signal?: AbortSignal): Promise<Outcome<Data>> {
  return execute(operation, { signal }).then(outcomeOf<Data>, () => ({ failure: UNREACHABLE }));
}
