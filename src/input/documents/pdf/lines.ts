import { NOTE_MARK, raisedText } from "../raised-text.js";
import { cellFinder } from "./cells.js";
import { isInRow, type Line } from "./line.js";
import type { Piece } from "./pieces.js";

/** A gap of this many times the type's size parts words. */
const WORD_GAP = 0.15;

/** The bullets of word processors. Those in the private use area come from the fonts Symbol and Wingdings. */
export const BULLET = /^(?:[•◦▪▫●○■□‣⁃∙·➢✓\ue000-\uf8ff]\s*|[-–*o]\s+(?=[^\p{Ll}])|[-–*o]$)/u;

export const ENDS_SENTENCE = /[.!?:]["'”’)\]]*$/;

export const ITEM_NUMBER = /^(?:\d{1,2}[.)]|\(?[a-z]\)|\(\d{1,2}\))(?:\s+|$)/;

/**
 * Puts a page's pieces together, in the order in which they are drawn, which is nearly always that of reading.
 *
 * @param box The page's left, bottom, right and top.
 */
export function linesOf(pieces: readonly Piece[], page: number, box: readonly number[]): Line[] {
  const all = pieces.flatMap((piece) => placed(piece, page, box) ?? []);
  const beginsCell = cellFinder(all);
  const lines: Line[] = [];
  let hasSpace = false;
  for (const [at, next] of all.entries()) {
    if (next.text.trim() === "") {
      hasSpace = true;
      continue;
    }
    const line = lines.at(-1);
    const size = Math.max(next.size, line?.size ?? 0);
    const gap = next.left - (line?.right ?? 0);
    const isMarker = line !== undefined && line.text.replace(BULLET, "").replace(ITEM_NUMBER, "") === "";
    // The raised half of a fraction is text.
    const isFraction = /^[/⁄]\d*$/.test(all[at + 1]?.text ?? "");
    const raised = line && !isFraction && isRaised(next, line) ? raisedText(next.text, line.text) : undefined;
    if (!line || !isInRow(next, line) || gap < -size || (!isMarker && beginsCell(next, line))) {
      lines.push(next);
    } else if (raised !== undefined) {
      line.text += raised;
      line.right = next.right;
      // A space before a mark still parts the words around it.
      if (raised === "") continue;
    } else if (isNoteMark(line, next)) {
      Object.assign(line, next, { left: line.left, beginsNote: true });
    } else {
      const isApart = hasSpace || gap > WORD_GAP * size || isOtherNumber(next, all[at - 1]!);
      if (next.text.length > line.text.length) [line.size, line.y] = [next.size, next.y];
      line.text += (isApart ? " " : "") + next.text;
      line.right = next.right;
      line.block = next.block;
      line.isMonospaced &&= next.isMonospaced;
    }
    hasSpace = false;
  }
  return lines;
}

/** Digits at two heights are never one number. */
function isOtherNumber(piece: Line, before: Line): boolean {
  return (
    /^\d/.test(piece.text) && /\d$/.test(before.text) && Math.abs(piece.y - before.y) > 0.15 * before.size
  );
}

/** Measures a piece along its own direction, so that a turned page reads as any other. Slanted text is a watermark. */
function placed(piece: Piece, page: number, box: readonly number[]): Line | undefined {
  const { str: text, transform, width, isMonospaced, block } = piece;
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const angle = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  if (text === "" || Math.abs(cos * sin) > 0.2) return undefined;
  const left = x * cos + y * sin;
  const size = Math.abs(d * cos - c * sin);
  const [x0 = 0, y0 = 0, x1 = 1, y1 = 1] = box;
  const share = Math.abs(cos) > Math.abs(sin) ? (y - y0) / (y1 - y0) : (x - x0) / (x1 - x0);
  const inset = Math.min(share, 1 - share);
  return { text, page, left, right: left + width, y: x * sin - y * cos, size, inset, isMonospaced, block };
}

/** Whether a piece is a footnote's mark, if the text beside it has no power. */
function isNoteMark(mark: Line, text: Line): boolean {
  return isRaised(mark, text) && NOTE_MARK.test(mark.text);
}

function isRaised(piece: Line, text: Line): boolean {
  const rise = (text.y - piece.y) / text.size;
  // The marks of very small type are hardly smaller than it is.
  return piece.size < 0.85 * text.size ? rise > 0.15 : piece.size < 0.97 * text.size && rise > 0.3;
}
