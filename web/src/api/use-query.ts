import { useEffect, useState } from "react";
import { Recent } from "./recent.js";
import { type Failure, type Outcome, type Query, request, STOPPED } from "./request.js";

/** Show one through `Answered`, which marks data that is not the answer to what is now asked. */
export interface Answer<Data> {
  query: string;
  variables: object;
  /** While `loading`, this is the answer to the request before. It is undefined after a failure. */
  data: Data | undefined;
  failure: Failure | undefined;
  /** Whether there is no answer yet for these variables. */
  loading: boolean;
  /** Whether a request is under way. An answer that is remembered from earlier is shown while it is asked for again. */
  waiting: boolean;
  retry(): void;
  stop(): void;
}

const recent = new Recent<unknown>(24);

/**
 * Asks whenever the variables change, and drops the request before, so that the server drops its work.
 * With `skip`, it asks nothing and has no data.
 */
export function useQuery<Data, Variables extends object>(
  { text: query }: Query<Data, Variables>,
  variables: NoInfer<Variables>,
  { skip = false } = {},
): Answer<Data> {
  const body = JSON.stringify({ query, variables });
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<Outcome<Data> & { body: string; attempt: number }>();
  const isSettled = last?.body === body && last.attempt === attempt;
  const waiting = !skip && !isSettled;

  useEffect(() => {
    if (!waiting) return;
    const leaving = new AbortController();
    request<Data>(JSON.parse(body), leaving.signal).then((outcome) => {
      if (leaving.signal.aborted) return;
      recent.set(body, outcome.data);
      setLast({ ...outcome, body, attempt });
    });
    return () => leaving.abort();
  }, [body, attempt, waiting]);

  const asked = {
    query,
    variables,
    waiting,
    retry: () => setAttempt(attempt + 1),
    stop: () => setLast({ failure: STOPPED, body, attempt }),
  };
  if (skip) return { ...asked, data: undefined, failure: undefined, loading: false };
  if (isSettled) return { ...asked, data: last.data, failure: last.failure, loading: false };
  const known = recent.get(body) as Data | undefined;
  return { ...asked, data: known ?? last?.data, failure: undefined, loading: !known };
}
