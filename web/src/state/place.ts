// Reads and restores the user's place: how far the page is scrolled, and which control has the focus.

/** Elements that are the same at every width, so that a place can be found again on a turned phone. */
const LANDMARKS = "main :is([data-landmark], h2, li, tr)";

const CONTROLS = "main :is(a, button, input, select, textarea, summary, [tabindex])";

export interface Place {
  width: number;
  y: number;
  /** The landmark at the top of the window, and the share of it that is above. */
  landmark?: { index: number; share: number };
  /** The control's name, its rank among those of that name, and whether it was in sight. */
  focus?: { name: string; rank: number; isSeen: boolean };
}

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

/** A control whose label changes with the layout or the data should have a `data-name`. */
const nameOf = (control: HTMLElement) =>
  control.dataset.name ?? `${control.tagName} ${control.ariaLabel ?? control.textContent?.slice(0, 80)}`;

const namesakes = (name: string) => all(CONTROLS).filter((control) => nameOf(control) === name);

function isSeen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** While the focus is outside the view, such as on a tab, the control of the place `before` is kept. */
export function readPlace(before: Place | undefined): Place {
  const place: Place = { width: innerWidth, y: scrollY };
  const landmarks = scrollY > 0 ? all(LANDMARKS) : [];
  const index = landmarks.findIndex(isSeen);
  if (index >= 0) {
    const { top, height } = landmarks[index]!.getBoundingClientRect();
    place.landmark = { index, share: -top / height };
  }
  const active = document.activeElement;
  if (active instanceof HTMLElement && active.matches(CONTROLS)) {
    const name = nameOf(active);
    place.focus = { name, rank: namesakes(name).indexOf(active), isSeen: isSeen(active) };
  } else if (before?.focus) {
    place.focus = { ...before.focus, isSeen: false };
  }
  return place;
}

export function restorePlace({ width, y, landmark, focus }: Place): void {
  const control = focus && namesakes(focus.name)[focus.rank];
  control?.focus({ preventScroll: true });
  if (width === innerWidth) {
    scrollTo(0, y);
    return;
  }
  const box = landmark && all(LANDMARKS)[landmark.index]?.getBoundingClientRect();
  scrollTo(0, box ? scrollY + box.top + landmark.share * box.height : y);
  if (focus?.isSeen && control && !isSeen(control)) control.scrollIntoView({ block: "center" });
}

/** A link may select something, which its view marks with `data-selected`. Whoever follows the link starts there. */
export function showSelected(): void {
  const selected = document.querySelector<HTMLElement>("main [data-selected=true]");
  selected?.focus({ preventScroll: true });
  selected?.scrollIntoView({ block: "center" });
}
