// A view's address is after the `#`, as in `#/frame?name=Attack`. A browser never sends that part, so no text reaches a host.

export type Parameters = Record<string, string | readonly string[] | undefined>;

export function linkTo(view: string, parameters: Parameters = {}): string {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  return pairs.length > 0 ? `#/${view}?${new URLSearchParams(pairs)}` : `#/${view}`;
}

export const linkToFrame = (name: string) => linkTo("frame", { name });

export function routeOf(link: string): { view: string; parameters: URLSearchParams } {
  const [, view, search] = /^#?\/?([^?]*)(.*)$/s.exec(link)!;
  return { view: view || "parse", parameters: new URLSearchParams(search) };
}

/** A link with some parameters changed and the others kept. `undefined` removes one. */
export function changed(link: string, changes: Parameters): string {
  const { view, parameters } = routeOf(link);
  const kept = [...parameters.keys()].map((name) => [name, parameters.getAll(name)]);
  return linkTo(view, { ...Object.fromEntries(kept), ...changes });
}

/**
 * Names the page that a link is on: its view, with the frame's name or the parameter `page`.
 * A step to another page starts at the top, and a step within a page keeps the place.
 */
export function pageOf(link: string): string {
  const { view, parameters } = routeOf(link);
  return JSON.stringify([view, parameters.get(view === "frame" ? "name" : "page")]);
}
