import { useEffect, useState } from "react";
import { type Failure, type Outcome, type Query, request } from "./request.js";

export interface Answer<Data> {
  query: string;
  variables: object;
  /** While a request is under way, this is the answer to the one before. */
  data: Data | undefined;
  failure: Failure | undefined;
  loading: boolean;
  retry(): void;
}

/** Recent answers, by request. One is shown while it is asked for again, so that Back finds a page as it was left. */
const recent = new Map<string, unknown>();
const MAX_RECENT = 24;

function remember(body: string, data: unknown): void {
  recent.delete(body);
  recent.set(body, data);
  if (recent.size > MAX_RECENT) recent.delete(recent.keys().next().value!);
}

/** Asks whenever the variables change, and drops the request before, so that the server drops its work. */
export function useQuery<Data, Variables extends object>(
  { text: query }: Query<Data, Variables>,
  variables: NoInfer<Variables>,
): Answer<Data> {
  const body = JSON.stringify({ query, variables });
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<Outcome<Data> & { body: string; attempt: number }>();

  useEffect(() => {
    const leaving = new AbortController();
    request<Data>(body, leaving.signal).then((outcome) => {
      if (leaving.signal.aborted) return;
      if (outcome.data) remember(body, outcome.data);
      setLast({ ...outcome, body, attempt });
    });
    return () => leaving.abort();
  }, [body, attempt]);

  const asked = { query, variables, retry: () => setAttempt(attempt + 1) };
  if (last?.body === body && last.attempt === attempt) {
    return { ...asked, data: last.data, failure: last.failure, loading: false };
  }
  const known = recent.get(body) as Data | undefined;
  return { ...asked, data: known ?? last?.data, failure: undefined, loading: !known };
}
