// A PDF has lines and no paragraphs. A line continues the one before it only if that one could have been wrapped.
import { isInRow, type Line } from "./line.js";
import { BULLET, ENDS_SENTENCE, ITEM_NUMBER } from "./lines.js";
import { commonestSize, isSmall, MARGIN } from "./running-lines.js";

/** The distance between a paragraph's lines, in times the size of their type, if no wrapped line shows it. */
const USUAL_LEADING = 1.3;

/** How many lines before and after one are looked at for its column's margin. */
const NEIGHBOURS = 30;

/** A line narrower than this many times its type's size is a cell or a label, and no line of a column. */
const MIN_COLUMN = 10;

/** An address or a command in a font of its own may make a line seem larger or smaller by this share. */
const FONT_TOLERANCE = 0.09;

const GOES_ON = /^\p{Ll}/u;

const CAPTION = /^(?:fig(?:ure|\.)|table|chart|exhibit) ?\d+(?:[.-]\d+)*(?:[.:]| [-–—]) /i;

/** The start of a footnote whose number is not raised. */
const NUMBERED_NOTE = /^\d{1,3} \p{Lu}/u;

/** How many footnotes, captions and cells may stand between the halves of a paragraph. */
const MAX_BETWEEN = 200;

/** Groups lines into paragraphs, headings, list items and cells, without their bullets and numbers. */
export function paragraphsOf(lines: readonly Line[]): Line[][] {
  const layout = new Layout(lines);
  const bodySize = commonestSize(lines);
  const paragraphs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    const paragraph = paragraphs.at(-1);
    const goesOn =
      paragraph &&
      !startsItem(line, paragraph) &&
      !startsAside(line, paragraph, bodySize) &&
      layout.joins(lines[at - 1]!, line);
    if (goesOn) paragraph.push(line);
    else paragraphs.push([line]);
  }
  return rejoined(paragraphs, layout, bodySize).map(([first, ...rest]) => {
    const text = first!.text.replace(BULLET, "");
    // A heading's number is part of its text, and a cell may hold nothing else.
    const unnumbered = first!.size < 1.05 * bodySize ? text.replace(ITEM_NUMBER, "") : text;
    return [{ ...first!, text: unnumbered || text || first!.text }, ...rest];
  });
}

/** Joins the halves of each paragraph that goes on in another column or page. What stood between them comes after it. */
function rejoined(paragraphs: readonly Line[][], layout: Layout, bodySize: number): Line[][] {
  const taken = new Set<number>();
  return paragraphs.flatMap((_, start) => {
    const parts: Line[][] = [];
    let at: number | undefined = start;
    while (at !== undefined && !taken.has(at)) {
      taken.add(at);
      parts.push(paragraphs[at]!);
      at = restOf(at, paragraphs, layout, bodySize);
    }
    return parts.length > 0 ? [parts.flat()] : [];
  });
}

/** The place of the paragraph in which the one at some place goes on, if others stand between them. */
function restOf(
  at: number,
  paragraphs: readonly Line[][],
  layout: Layout,
  bodySize: number,
): number | undefined {
  const paragraph = paragraphs[at]!;
  const [first, last] = [paragraph[0]!, paragraph.at(-1)!];
  const isNote = isSmall(last, bodySize);
  if (!isWide(last) || (isNote && !first.beginsNote && !NUMBERED_NOTE.test(first.text))) return undefined;
  const later = paragraphs.slice(at + 1, at + MAX_BETWEEN);
  // Only the next prose in the same type can be the rest. A short line is prose if it ends a sentence.
  const count = later.findIndex(([line]) => {
    const isProse = isWide(line!) || ENDS_SENTENCE.test(line!.text);
    return isProse && haveSameSize(line!, last) && !CAPTION.test(line!.text);
  });
  if (count < 1) return undefined;
  const [between, rest] = [later.slice(0, count), later[count]![0]!];
  if (isBelow(rest, last) || startsItem(rest, paragraph) || !layout.joins(last, rest)) return undefined;
  const isOpen = !ENDS_SENTENCE.test(last.text);
  const isAside = (line: Line): boolean =>
    isSmall(line, bodySize) && (line.inset < MARGIN || !isBelow(rest, line));
  const isHeading = (line: Line): boolean => line.size > 1.1 * bodySize;
  // A footnote goes on under the next page's text. The text goes on past footnotes, or past a figure or a table.
  const goesOn = isNote
    ? isOpen && GOES_ON.test(rest.text) && !rest.beginsNote && rest.page === last.page + 1
    : between.flat().every(isAside) ||
      (isOpen && !between.flat().some(isHeading) && between.some(([line]) => CAPTION.test(line!.text)));
  return goesOn ? at + 1 + count : undefined;
}

/** Whether a line begins a footnote, or a caption at the top of a column. */
function startsAside(line: Line, paragraph: readonly Line[], bodySize: number): boolean {
  if (CAPTION.test(line.text)) return !isBelow(line, paragraph.at(-1)!);
  const isNumbered = NUMBERED_NOTE.test(line.text) && NUMBERED_NOTE.test(paragraph[0]!.text);
  return isSmall(line, bodySize) && (line.beginsNote || isNumbered);
}

/** A number or a dash at the start of a line may also be where a sentence happened to wrap. */
function startsItem({ text }: Line, paragraph: readonly Line[]): boolean {
  const isMarked = (each: string): boolean => BULLET.test(each) || ITEM_NUMBER.test(each);
  if (!isMarked(text)) return false;
  return !/^[-–*o\d(a-z]/.test(text) || isMarked(paragraph[0]!.text) || /[.:;]$/.test(paragraph.at(-1)!.text);
}

/** Learns a document's leading and margins from the lines that are plainly wrapped: the next begins in lower case. */
class Layout {
  readonly #isWrapped: boolean[];
  readonly #leading: number;
  readonly #places: Map<Line, number>;

  constructor(private readonly lines: readonly Line[]) {
    this.#places = new Map(lines.map((line, at) => [line, at]));
    this.#isWrapped = lines.map((line, at) => {
      const next = lines[at + 1];
      return (
        !!next && GOES_ON.test(next.text) && isWide(line) && isBelow(next, line) && haveSameSize(line, next)
      );
    });
    const leadings = lines
      .flatMap((line, at) => (this.#isWrapped[at] ? (lines[at + 1]!.y - line.y) / line.size : []))
      .sort((one, other) => one - other);
    this.#leading = leadings[Math.floor((leadings.length - 1) / 2)] ?? USUAL_LEADING;
  }

  /** Whether a line goes on in another. */
  joins(line: Line, next: Line): boolean {
    const at = this.#places.get(line)!;
    const isEnded = ENDS_SENTENCE.test(line.text);
    const goesOn = GOES_ON.test(next.text) && !isEnded;
    const isSameSize = haveSameSize(line, next);
    if (!haveSameSize(line, next, FONT_TOLERANCE) || line.isMonospaced !== next.isMonospaced) return false;
    if (this.#endsRow(at, next)) return false;
    // Some programs tag each line as a paragraph, so tags part only lines that do not plainly go on.
    const isTagged = line.page === next.page && line.block !== undefined && next.block !== undefined;
    if (isTagged && line.block !== next.block && !goesOn) return false;
    if (isTagged && line.block === next.block && !isWide(line)) return isSameSize && isBelow(next, line);
    const isFull = isWide(line) && !this.#hasRoom(at, next);
    const isBroken = /\p{L}-$/u.test(line.text);
    if (!isSameSize && !(isFull && (goesOn || isBroken) && isBelow(next, line))) return false;
    const drop = (next.y - line.y) / line.size;
    if (isBelow(next, line)) {
      const isIndented =
        isEnded && next.left - line.left > 0.7 * line.size && this.#isWrapped[at - 1] === true;
      const isClose = drop < Math.max(1.15 * this.#leading, goesOn || isTagged ? 1.6 : 0);
      return isClose && !isIndented && (goesOn || isFull || isBroken);
    }
    // The top of a new page or column, unless it is so near that it is the next cell of a table.
    const isNewColumn = next.page !== line.page || drop < -5;
    return isNewColumn && isWide(line) && (goesOn || (isFull && !(isEnded && !isWide(next))));
  }

  /** Whether a line is the last cell of a table's row, and the next line is the first cell of another. */
  #endsRow(at: number, next: Line): boolean {
    const line = this.lines[at]!;
    const isBeside = (cell: Line, other: Line | undefined): boolean =>
      other?.page === cell.page && isInRow(cell, other);
    const after = this.lines[this.#places.get(next)! + 1];
    return next.right < line.left && isBeside(line, this.lines[at - 1]) && isBeside(next, after);
  }

  /** Whether the next line's first word would have fitted on a line. */
  #hasRoom(at: number, next: Line): boolean {
    const line = this.lines[at]!;
    const from = Math.max(0, at - NEIGHBOURS);
    const aligned = this.lines
      .slice(from, at + NEIGHBOURS)
      .map((other, place) => ({ other, place: from + place }))
      .filter(({ other }) => Math.abs(other.left - line.left) < 4 * line.size);
    const wrapped = aligned.filter(({ place }) => this.#isWrapped[place]);
    const nearest = wrapped
      .sort((one, two) => Math.abs(one.place - at) - Math.abs(two.place - at))
      .slice(0, 3);
    const margin = Math.max(...(nearest.length > 0 ? nearest : aligned).map(({ other }) => other.right));
    const word = ((next.text.search(/[\s-]|$/) + 1) * (next.right - next.left)) / next.text.length;
    // The word's width is a guess from its length, so it must fit with room to spare.
    return line.right + 1.2 * word + line.size < margin;
  }
}

/** Whether a line is lower than another in the same column. */
function isBelow(line: Line, other: Line): boolean {
  return (
    line.page === other.page &&
    line.y > other.y + 0.5 * other.size &&
    line.left < other.right &&
    line.right > other.left - 4 * other.size
  );
}

function isWide({ left, right, size }: Line): boolean {
  return right - left > MIN_COLUMN * size;
}

function haveSameSize({ size }: Line, other: Line, tolerance = 0.04): boolean {
  return Math.abs(size - other.size) < tolerance * size;
}
