// What a view needs to keep its state. See `state/history.ts` for where that is.
import { useMemo, useSyncExternalStore } from "react";
import { changed, type Parameters, routeOf } from "./state/address.js";
import { currentEntry, readNote, replaceRoute, subscribe, writeNote } from "./state/history.js";

export { linkTo, linkToFrame, routeOf } from "./state/address.js";
export { latestLinkTo, pushRoute, replaceRoute } from "./state/history.js";

export function useRoute() {
  const { link } = useSyncExternalStore(subscribe, currentEntry);
  return useMemo(() => ({ link, ...routeOf(link) }), [link]);
}

/** Changes some parameters of the address and keeps the others, without leaving a step for Back. */
export function changeRoute(changes: Parameters): void {
  replaceRoute(changed(currentEntry().link, changes));
}

/** State that Back and a reload restore, but that a link does not share, such as whether a panel is open. It must be JSON. */
export function useNote<Value>(name: string): [Value | undefined, (value: Value | undefined) => void] {
  const value = useSyncExternalStore(subscribe, () => readNote(name) as Value | undefined);
  return [value, (next) => writeNote(name, next)];
}
