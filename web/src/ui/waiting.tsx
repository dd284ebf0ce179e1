import "./waiting.css";
import { type ReactNode, useEffect, useState } from "react";

/** A shorter wait passes without a word, so that a quick answer causes no flicker. */
const PATIENCE_MS = 1000;

/** Says that something is taking long, and offers to stop it. It floats over what follows, which therefore stays in its place. */
export function Waiting({ onStop, children }: { onStop(): void; children: ReactNode }) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className="waiting" aria-live="polite">
      {isLong && (
        <p>
          <span>{children}</span>
          <button type="button" onClick={onStop}>
            Stop
          </button>
        </p>
      )}
    </div>
  );
}
