// All the state of the page is here. Each entry of the browser's history has an address, which holds what a link
// should share, and notes, which hold the rest: the scroll position, the focus, and text that is not yet in force.
import { pageOf, routeOf } from "./address.js";

type Notes = Record<string, unknown>;

export interface Entry {
  /** It is also the entry's `history.state`. */
  id: number;
  link: string;
}

interface Saved {
  notes: [id: number, notes: Notes][];
  /** The entry at which each view was last seen. */
  latest: Record<string, Entry>;
}

const STORAGE_KEY = "framespan:history";

/** Browsers keep about this many entries for a tab. */
const MAX_ENTRIES = 50;

const saved: Saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{"notes":[],"latest":{}}');
const notes = new Map(saved.notes);
const latest = new Map(Object.entries(saved.latest));
const listeners = new Set<() => void>();
const leaving = new Set<() => void>();
// GraphiQL's link back has no address, and should find the text that was there.
if (location.hash === "" && history.state === null && latest.has("parse"))
  history.replaceState(null, "", latest.get("parse")!.link);
let entry = enter(undefined);

export const currentEntry = () => entry;

/** The address at which a view was left, so that its tab leads back there. */
export const latestLinkTo = (view: string) => latest.get(view)?.link ?? `#/${view}`;

export const readNote = (name: string) => notes.get(entry.id)?.[name];

/** Notes must be JSON, since they outlive a reload. `undefined` removes one. */
export function writeNote(name: string, value: unknown): void {
  notes.set(entry.id, { ...notes.get(entry.id), [name]: value });
  for (const listener of listeners) listener();
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Registers a last chance to write an entry's notes, while its view is still on the screen. */
export const beforeLeaving = (listener: () => void) => void leaving.add(listener);

/** Goes to an address, and leaves a step for Back. */
export function pushRoute(link: string): void {
  if (link === location.hash) return;
  history.pushState(null, "", link);
  follow();
}

/** Goes to an address without leaving a step for Back, as typing should. */
export function replaceRoute(link: string): void {
  history.replaceState(history.state, "", link);
  follow();
}

function follow(): void {
  if (history.state === entry.id && location.hash === entry.link) return;
  if (history.state !== entry.id) for (const listener of leaving) listener();
  entry = enter(entry);
  for (const listener of listeners) listener();
}

/** A new entry starts with the notes of the one before it on the same page, or of the last visit to its address. */
function enter(previous: Entry | undefined): Entry {
  const link = location.hash;
  const { view } = routeOf(link);
  if (history.state === null) {
    history.replaceState(Math.random(), "");
    const visit = latest.get(view);
    const isSamePage = previous && pageOf(previous.link) === pageOf(link);
    const source = isSamePage ? previous : visit?.link === link ? visit : undefined;
    notes.set(history.state, { ...(source && notes.get(source.id)) });
  }
  const entered = { id: history.state, link };
  latest.set(view, { ...entered, link: link || `#/${view}` });
  return entered;
}

addEventListener("popstate", follow);
addEventListener("hashchange", follow);
addEventListener("pagehide", () => {
  for (const listener of leaving) listener();
  const save = (kept: Saved["notes"]) =>
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ notes: kept, latest: Object.fromEntries(latest) }));
  try {
    save([...notes].slice(-MAX_ENTRIES));
  } catch {
    // Several long texts can fill the storage. The entry on the screen matters most.
    save([...notes].filter(([id]) => id === entry.id));
  }
});
