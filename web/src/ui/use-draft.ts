import { useEffect, useEffectEvent, useState } from "react";

const PAUSE_MS = 300;

/** What a control shows while someone types in it. It is committed when they pause, and follows `value` otherwise. */
export function useDraft(value: string, commit: (draft: string) => void): [string, (draft: string) => void] {
  const [state, setState] = useState({ value, draft: value });
  if (state.value !== value) setState({ value, draft: value });
  const { draft } = state;
  const onPause = useEffectEvent(commit);
  useEffect(() => {
    if (draft === value) return;
    const timer = setTimeout(() => onPause(draft), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, value]);
  return [draft, (typed) => setState({ value, draft: typed })];
}
