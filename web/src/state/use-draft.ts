// A draft is what has been typed in a control and is not yet in the address. It takes effect before anything else
// that the user does, so a link or a button always acts on what is on the screen.
import { useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import { useNote } from "../route.js";
import { readNote } from "./history.js";

const PAUSE_MS = 300;

const pending = new Set<() => void>();

/** Puts every draft in force, and draws the page again at once, so that its links and handlers are up to date. */
function commitDrafts(): void {
  for (const commit of [...pending]) flushSync(commit);
}

/**
 * What a control shows while someone types in it, and `value` otherwise. `name` must be unique on the page.
 * The draft is committed on Enter, on leaving the control, before any click elsewhere, and with `onPause` when typing
 * pauses. `commit` may return false to refuse it, and it then stays in the control.
 */
export function useDraft(
  name: string,
  value: string,
  commit: (draft: string) => unknown,
  { onPause = true } = {},
): [string, (draft: string) => void] {
  const key = `draft ${name}`;
  const [note, setNote] = useNote<{ over: string; text: string }>(key);
  const draft = note?.over === value ? note.text : value;
  const settle = useEffectEvent(() => {
    // Back takes the focus away before the page is drawn again. The draft then belongs to the entry that was left.
    if (readNote(key) !== note) return;
    // It is cleared first, or Back would show it in an entry where it is not in force.
    setNote(undefined);
    if (draft !== value && commit(draft) === false) setNote(note);
  });
  useEffect(() => {
    if (!note) return;
    const run = () => settle();
    if (note.over !== value) return run();
    const timer = onPause ? setTimeout(run, PAUSE_MS) : undefined;
    pending.add(run);
    return () => {
      clearTimeout(timer);
      pending.delete(run);
    };
  }, [note, value, onPause]);
  return [draft, (text) => setNote(text === value ? undefined : { over: value, text })];
}

const isField = (target: EventTarget | null) =>
  target instanceof Element && target.matches("input:not([type=checkbox], [type=radio]), textarea, select");

// A press on a link moves the focus well before the click. Committing then could move the link from under the pointer.
let isPressed = false;
const listen = <Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
) => addEventListener(name, listener, { capture: true });
listen("mousedown", ({ target }) => {
  isPressed = !isField(target);
});
listen("mouseup", () => {
  isPressed = false;
});
// The focus also leaves a control that React is removing, and React cannot be made to draw in the middle of that.
listen("focusout", ({ target }) => isField(target) && !isPressed && queueMicrotask(commitDrafts));
listen("keydown", ({ key, target, isComposing }) => {
  if (key === "Enter" && !isComposing && !(target instanceof HTMLTextAreaElement)) commitDrafts();
});
listen("click", ({ target }) => {
  // Committing would reset a box that this click has just ticked, so that is done after its own handler.
  if (target instanceof HTMLInputElement && !isField(target)) setTimeout(commitDrafts);
  else if (!isField(target)) commitDrafts();
});
listen("auxclick", commitDrafts);
listen("contextmenu", ({ target }) => isField(target) || commitDrafts());
