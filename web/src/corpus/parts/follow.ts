import type { MouseEvent } from "react";
import { flushSync } from "react-dom";
import { pushRoute } from "../../route.js";

/** Whether a click on a link is meant for this tab. */
export const isPlain = ({ ctrlKey, metaKey, shiftKey, altKey }: MouseEvent) =>
  !(ctrlKey || metaKey || shiftKey || altKey);

/** Follows a link within the page, and then takes the user to what it changed. In that order, Back finds the link again. */
export function followTo(
  event: MouseEvent<HTMLAnchorElement>,
  findTarget: () => HTMLElement | null,
  { keepsFocus = false } = {},
): void {
  if (!isPlain(event)) return;
  event.preventDefault();
  // Safari does not focus a link that is clicked.
  event.currentTarget.focus({ preventScroll: true });
  const { hash } = event.currentTarget;
  flushSync(() => pushRoute(hash));
  const target = findTarget();
  if (!keepsFocus) target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

export const sentencesTitle = () => document.querySelector<HTMLElement>(".sentences h2");
