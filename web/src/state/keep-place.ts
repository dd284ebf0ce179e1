// Manages scrolling and focus as a browser does between pages: a new page starts at its top, and Back, a reload
// or a turned phone finds the place again. The browser's own attempt would come before the view has its data.
import { pageOf } from "./address.js";
import { beforeLeaving, currentEntry, readNote, subscribe, writeNote } from "./history.js";
import { type Place, readPlace, restorePlace, showSelected } from "./place.js";

/** A view has settled once nothing in it has been busy for this many frames, since some measure themselves first. */
const QUIET_FRAMES = 3;

/** The animation frame of the restoring that is under way. */
let restoring: number | undefined;

/** The width of the window when it last told of a change. */
let width = innerWidth;

const savedPlace = () => readNote("place") as Place | undefined;

function save(): void {
  if (restoring === undefined && width === innerWidth) writeNote("place", readPlace(savedPlace()));
}

function stopRestoring(): void {
  if (restoring !== undefined) cancelAnimationFrame(restoring);
  restoring = undefined;
}

/** Runs `restore` in every frame until the view has settled, or the user does something. */
function untilSettled(restore: () => void): void {
  stopRestoring();
  let quiet = 0;
  const step = () => {
    restore();
    const isBusy =
      document.fonts.status === "loading" || document.querySelector("[aria-busy=true], #root:empty");
    quiet = isBusy ? 0 : quiet + 1;
    restoring = quiet < QUIET_FRAMES ? requestAnimationFrame(step) : undefined;
    save();
  };
  restoring = requestAnimationFrame(step);
}

function arrive(): void {
  const place = savedPlace();
  untilSettled(place ? () => restorePlace(place) : showSelected);
}

export function keepPlace(): void {
  history.scrollRestoration = "manual";
  let shown = currentEntry();
  const visited = new Set([shown.id]);
  subscribe(() => {
    const [left, entered] = [shown, currentEntry()];
    shown = entered;
    if (entered.id === left.id) {
      // Selecting something changes the address, and may change the name of the control that has the focus.
      if (entered !== left) requestAnimationFrame(save);
      return;
    }
    const isSamePage = pageOf(entered.link) === pageOf(left.link);
    // A new step within a page starts with the place of the step before, and is already there.
    const isThere = isSamePage && !visited.has(entered.id) && savedPlace()?.y === scrollY;
    visited.add(entered.id);
    if (isThere) return;
    if (!isSamePage) {
      document.querySelector("main")?.focus({ preventScroll: true });
      if (!savedPlace()) scrollTo(0, 0);
    }
    arrive();
  });
  beforeLeaving(save);
  addEventListener("scroll", save);
  addEventListener("focusin", () => queueMicrotask(save));
  addEventListener("resize", () => {
    if (width !== innerWidth && savedPlace()) arrive();
    width = innerWidth;
  });
  for (const name of ["wheel", "pointerdown", "keydown", "input"])
    addEventListener(name, stopRestoring, { capture: true, passive: true });
  arrive();
}
