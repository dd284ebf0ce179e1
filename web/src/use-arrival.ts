import { useEffect, useRef } from "react";

// The browser would restore a place before the view is there to scroll in. Each step of the history has a number as its state.
history.scrollRestoration = "manual";
const places = new Map<number, number>();
let step: number;
addEventListener("scroll", () => places.set(step, scrollY));

/** Does what a browser does between pages: a new one starts at its top, for the keyboard too, and Back finds one's place. */
export function useArrival(page: string) {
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
