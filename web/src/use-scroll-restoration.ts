import { useEffect, useRef } from "react";

// Scroll positions are restored here, since the browser would do it before the view is drawn.
// They are kept by a random number, which is the state of each entry of the history.
history.scrollRestoration = "manual";
const places = new Map<number, number>();
let step: number;
addEventListener("scroll", () => places.set(step, scrollY));

/** Manages scrolling and focus as a browser does between pages: a new page starts at its top, and Back restores the position. */
export function useScrollRestoration(page: string) {
  const main = useRef<HTMLElement>(null);
  const shown = useRef(page);
  useEffect(() => {
    const turned = shown.current !== page;
    shown.current = page;
    if (turned) main.current?.focus({ preventScroll: true });
    if (history.state === null) history.replaceState(Math.random(), "");
    if (step === history.state) return;
    step = history.state;
    const place = places.get(step);
    // By the next frame, the lanes have measured themselves.
    if (place !== undefined) requestAnimationFrame(() => scrollTo(0, place));
    else if (turned) scrollTo(0, 0);
    places.set(step, place ?? scrollY);
  });
  return main;
}
