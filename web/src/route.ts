// A view's whole state is in the address, after the `#`. So a link can be shared, and its text reaches no server's log.
import { useMemo, useSyncExternalStore } from "react";

export type Parameters = Record<string, string | readonly string[] | undefined>;

export function linkTo(view: string, parameters: Parameters = {}): string {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  return pairs.length > 0 ? `#/${view}?${new URLSearchParams(pairs)}` : `#/${view}`;
}

export const linkToFrame = (name: string) => linkTo("frame", { name });

/** Follows a link without leaving a step for Back, as typing should. */
export function replaceRoute(link: string): void {
  history.replaceState(history.state, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function pushRoute(link: string): void {
  location.hash = link;
}

export function routeOf(link: string): { view: string; parameters: URLSearchParams } {
  const [, view, search] = /^#?\/?([^?]*)(.*)$/s.exec(link)!;
  return { view: view || "parse", parameters: new URLSearchParams(search) };
}

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute() {
  const link = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => routeOf(link), [link]);
}
