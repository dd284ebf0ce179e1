import type { ReactNode } from "react";
import type { Answer } from "../api/use-query.js";
import { Notice } from "./notice.js";
import { TokenForm } from "./token-form.js";

const TITLES: Record<string, string> = {
  UNREACHABLE: "The server does not answer",
  OVERLOADED: "The server is busy",
  INPUT_TOO_LARGE: "That is too much for one request",
};

/** Shows an answer, or that it is on its way, or why it failed. */
export function Answered<Data>({
  answer,
  children,
}: {
  answer: Answer<Data>;
  children(data: Data): ReactNode;
}) {
  const { data, failure, loading, retry } = answer;
  if (failure?.code === "UNAUTHENTICATED") return <TokenForm onEnter={retry} />;
  if (failure) {
    return (
      <Notice failed title={TITLES[failure.code] ?? "The server could not answer this"}>
        <p>{failure.message}</p>
        <button type="button" onClick={retry}>
          Try again
        </button>
      </Notice>
    );
  }
  return (
    <div className="answered" aria-busy={loading}>
      {data ? children(data) : <Placeholder />}
    </div>
  );
}

export function Placeholder() {
  return (
    <div className="placeholder" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}
