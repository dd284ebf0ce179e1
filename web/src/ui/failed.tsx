import type { Failure } from "../api/request.js";
import { HAS_SERVER } from "../api/transport.js";
import { Notice } from "./notice.js";
import { TokenForm } from "./token-form.js";

const TITLES: Record<string, string> = {
  UNREACHABLE: "The server does not answer",
  STOPPED: "Stopped",
  INVALID_INPUT: "That cannot be answered as it stands",
  OVERLOADED: "The server is busy",
  INPUT_TOO_LARGE: "That is too much for one request",
};

/** Says why a request failed, or asks for the token that it lacked. */
export function Failed({ failure, onRetry }: { failure: Failure; onRetry(): void }) {
  if (failure.code === "UNAUTHENTICATED") return <TokenForm onEnter={onRetry} />;
  return (
    <Notice
      failed={failure.code !== "STOPPED"}
      title={TITLES[failure.code] ?? `The ${HAS_SERVER ? "server" : "parser"} could not answer this`}
    >
      <p>{failure.message}</p>
      {failure.code !== "INVALID_INPUT" && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </Notice>
  );
}
