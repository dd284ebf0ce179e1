import { useEffect, useState } from "react";
import { VersionQuery } from "../api/queries.generated.js";
import { type Outcome, request } from "../api/request.js";
import { counted } from "../ui/format.js";
import { useSelection } from "./selection.js";

const EVERY_MS = 5000;

/** The state of the corpus in the store. It is asked now and then while the page is in sight, and when the user comes back. */
function useNewest(name: string): Outcome<VersionQuery> | undefined {
  const [newest, setNewest] = useState<Outcome<VersionQuery>>();
  useEffect(() => {
    const leaving = new AbortController();
    let isAsking = false;
    async function look() {
      if (isAsking || document.hidden) return;
      isAsking = true;
      const outcome = await request<VersionQuery>(
        { query: VersionQuery.text, variables: { name } },
        leaving.signal,
      );
      isAsking = false;
      if (!leaving.signal.aborted) setNewest(outcome);
    }
    const timer = setInterval(look, EVERY_MS);
    addEventListener("focus", look, { signal: leaving.signal });
    return () => {
      clearInterval(timer);
      leaving.abort();
    };
  }, [name]);
  return newest;
}

/** Says when the store has a newer version than the one on the screen, or that the view has just moved to it. */
export function Freshness({ isRenewed }: { isRenewed: boolean }) {
  const { name, version, renew } = useSelection();
  const { data, failure } = useNewest(name) ?? {};
  return (
    <div className="freshness" aria-live="polite">
      {failure?.code === "UNKNOWN_CORPUS" ? (
        <p>This corpus has been deleted. What you see is from before that.</p>
      ) : data && data.corpus.version !== version ? (
        <p>
          There is a newer version of this corpus, with {counted(data.corpus.documentCount, "document")}.
          <button type="button" onClick={renew}>
            Show it
          </button>
        </p>
      ) : (
        isRenewed && <p>The corpus has changed. Everything here is from its new version.</p>
      )}
    </div>
  );
}
