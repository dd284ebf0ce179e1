import { useEffect, useState } from "react";
import { Recent } from "./recent.js";
import { type Failure, outcomeOf, type Query, STOPPED, UNREACHABLE } from "./request.js";
import { subscribe } from "./transport.js";
import type { Answer } from "./use-query.js";

interface Progress<Event> {
  body: string;
  attempt: number;
  events: Event[];
  isOver: boolean;
  failure?: Failure;
}

/** Only whole answers are kept, and they are not asked for again. */
const recent = new Recent<unknown[]>(4);

/** As `useQuery`, but the data is the list of events so far. They stay if the rest fail. */
export function useSubscription<Event, Variables extends object>(
  { text: query }: Query<Event, Variables>,
  variables: NoInfer<Variables>,
): Answer<Event[]> {
  const body = JSON.stringify({ query, variables });
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<Progress<Event>>();
  const known = recent.get(body) as Event[] | undefined;
  if (known && last?.events !== known) setLast({ body, attempt, events: known, isOver: true });
  const current = last?.body === body && last.attempt === attempt ? last : undefined;
  const waiting = !known && !current?.isOver;

  useEffect(() => {
    if (!waiting) return;
    const leaving = new AbortController();
    let events: Event[] = [];
    async function read(): Promise<Failure | undefined> {
      for await (const result of subscribe(JSON.parse(body), { signal: leaving.signal })) {
        const { data, failure } = outcomeOf<Event>(result);
        if (failure || leaving.signal.aborted) return failure;
        events = [...events, data];
        setLast({ body, attempt, events, isOver: false });
      }
    }
    read()
      .catch(() => UNREACHABLE)
      .then((failure) => {
        if (leaving.signal.aborted) return;
        if (!failure) recent.set(body, events);
        setLast({ body, attempt, events, isOver: true, failure });
      });
    return () => leaving.abort();
  }, [body, attempt, waiting]);

  return {
    query,
    variables,
    data: last?.events.length ? last.events : undefined,
    failure: current?.failure,
    loading: !known && !current,
    waiting,
    retry: () => setAttempt(attempt + 1),
    stop: () => setLast({ body, attempt, events: current?.events ?? [], isOver: true, failure: STOPPED }),
  };
}
