// Tells an ellipsis that ends a sentence from a pause within one.
import { unescaped } from "../escapes.js";
import { hasCapital } from "../patterns.js";
import { DANGLING } from "../word-lists.js";
import { isAlone, isOpener, isSureVerb, opensClause } from "./clauses.js";
import type { Gap } from "./gap.js";
import { isSpeechTag } from "./speech-tags.js";
import { MAX_MARKS, STOP } from "./trailing-marks.js";

export function isEllipsis({ tokens }: Gap, stop: number): boolean {
  const mark = unescaped(tokens[stop]!.text);
  return /^(?:\.{2,}|…)/.test(mark) || (mark === "." && tokens[stop - 1]?.text === ".");
}

export function endsAtEllipsis(gap: Gap, stop: number, words: readonly string[]): boolean {
  const { tokens, last } = gap;
  const [word = "", second = ""] = words;
  let first = stop;
  while (first > Math.max(0, stop - MAX_MARKS) && STOP.test(tokens[first - 1]!.text)) first--;
  const before = tokens[first - 1]?.text.toLowerCase();
  // It opens the sentence, or marks a cut in a quotation: "[...]".
  if (before === undefined || before === "[" || before === "(") return false;
  const marks = tokens
    .slice(first, stop + 1)
    .map((token) => token.text)
    .join("");
  if (/^\p{Ll}+$/u.test(word)) return false;
  // A fourth dot is a full stop.
  if (marks.length > 3 || /[!?]/.test(marks) || (stop < last && !isSpeechTag(gap))) return true;
  if (
    DANGLING.has(before) ||
    before === "," ||
    (/^(?:well|like)$/.test(before) && tokens[first - 2]?.text === ",")
  )
    return isOpener(word) && !hasCapital(second);
  // A speaker who has barely begun starts again: "I think... I think so."
  if (word === "I" && first <= 3) return false;
  // The object of a verb follows the pause, unless it has a verb of its own.
  if (isSureVerb(before) && hasCapital(word) && word !== "I" && !isOpener(word))
    return words.some(isSureVerb);
  return word === "" || opensClause(words, gap) || isAlone(words, gap) || marks === "..";
}
