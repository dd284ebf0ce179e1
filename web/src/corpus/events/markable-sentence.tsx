import type { Offsets } from "framespan/browser";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { hue } from "../../ui/format.js";
import { quoted } from "../parts/wording.js";
import type { Example, Mark } from "./examples.js";

/** A word keeps its currency sign, its inner punctuation and its percent sign: `$12.5m`, `Wal-Mart`, `5%`. */
const WORD = /\p{Sc}?[\p{L}\p{N}\p{M}]+(?:[.,'’&-][\p{L}\p{N}\p{M}]+)*%?/gu;

interface Props {
  example: Example;
  /** In the order in which they take their colours. */
  columns: string[];
  onMark(phrase: Offsets): void;
  onUnmark(mark: Mark): void;
}

/**
 * A sentence whose words are buttons. Pressing two marks the phrase between them, and pressing a marked one unmarks its
 * phrase. It needs no dragging, so a finger or the keyboard does as well as a mouse.
 */
export function MarkableSentence({ example: { text, marks }, columns, onMark, onUnmark }: Props) {
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
  const [first, setFirst] = useState<number>();
  const [stop, setStop] = useState(0);
  const hint = useId();
  const markOf = (word: Offsets) => marks.find(({ start, end }) => word.start < end && word.end > start);

  function press(at: number) {
    const mark = markOf(words[at]!);
    if (first !== undefined)
      onMark({ start: words[Math.min(first, at)]!.start, end: words[Math.max(first, at)]!.end });
    else if (mark) onUnmark(mark);
    setFirst(first === undefined && !mark ? at : undefined);
  }

  function onKeyDown(event: KeyboardEvent, at: number) {
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: words.length - 1 }[event.key];
    if (event.altKey || event.metaKey) return;
    if (next !== undefined)
      event.currentTarget.parentElement!.querySelectorAll<HTMLElement>("[role=button]")[next]?.focus();
    else if (event.key === "Enter" || event.key === " ") press(at);
    else if (event.key === "Escape") setFirst(undefined);
    else return;
    event.preventDefault();
  }

  // The words are siblings, marked or not, so that marking one does not replace it and lose the focus.
  const pieces = words.flatMap((word, at): ReactNode[] => {
    const [mark, before] = [markOf(word), words[at - 1]];
    const style = mark && hue(columns.indexOf(mark.column));
    const isJoined = mark && before && markOf(before) === mark;
    const gap = text.slice(before?.end ?? 0, word.start);
    return [
      <span key={`before ${word.start}`} className={isJoined ? "hued" : undefined} style={style}>
        {gap}
      </span>,
      // biome-ignore lint/a11y/useSemanticElements: a button is laid out as a box, which would reverse a right-to-left phrase.
      <span
        key={word.start}
        role="button"
        className={mark && "hued"}
        style={style}
        tabIndex={at === stop ? 0 : -1}
        aria-pressed={Boolean(mark) || at === first}
        aria-describedby={hint}
        data-first={at === first}
        onFocus={() => setStop(at)}
        onClick={() => press(at)}
        onKeyDown={(event) => onKeyDown(event, at)}
      >
        {text.slice(word.start, word.end)}
      </span>,
    ];
  });

  return (
    <>
      <p className="markable" role="toolbar" aria-label="Words to mark">
        {pieces}
        {text.slice(words.at(-1)?.end ?? 0)}
      </p>
      <p className="hint" id={hint} aria-live="polite">
        {first === undefined
          ? `To mark a phrase, select its first word and then its last.${marks.length > 0 ? " Select a marked one to unmark it." : ""}`
          : `Now select the last word, or ${quoted(text.slice(words[first]!.start, words[first]!.end))} again to mark it alone.`}
      </p>
    </>
  );
}
