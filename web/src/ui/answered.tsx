import type { ReactNode } from "react";
import { HAS_SERVER } from "../api/transport.js";
import type { Answer } from "../api/use-query.js";
import { Failed } from "./failed.js";
import { Waiting } from "./waiting.js";

const STILL_WAITING = `Still waiting for the ${HAS_SERVER ? "server" : "parser"}.`;

interface Props<Data> {
  answer: Answer<Data>;
  /** What to say of a long wait, if part of the answer has come. */
  progress?: string;
  children(data: Data): ReactNode;
}

/** Shows an answer, or that it is on its way, or why it failed. An earlier answer is faded, and said to be old if the wait is long. */
export function Answered<Data>({ answer, progress, children }: Props<Data>) {
  const { data, failure, loading, waiting, retry, stop } = answer;
  if (failure && !data) return <Failed failure={failure} onRetry={retry} />;
  return (
    <div className="answered">
      {failure && <Failed failure={failure} onRetry={retry} />}
      {waiting && (
        <Waiting onStop={stop}>
          {progress ?? `${STILL_WAITING}${data ? " What is shown is an earlier result." : ""}`}
        </Waiting>
      )}
      <div aria-busy={loading}>{data ? children(data) : loading && <Placeholder />}</div>
    </div>
  );
}

function Placeholder() {
  return (
    <div className="placeholder" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}
