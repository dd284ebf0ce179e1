// A PDF has lines and no paragraphs. A line continues the one before it only if that one could have been wrapped.
import { BULLET, ITEM_NUMBER, type Line } from "./lines.js";
import { commonestSize } from "./running-lines.js";

/** The distance between a paragraph's lines, in times the size of their type, if no wrapped line shows it. */
const USUAL_LEADING = 1.3;

/** How many lines before and after one are looked at for its column's margin. */
const NEIGHBOURS = 30;

/** A line narrower than this many times its type's size is a cell or a label, and no line of a column. */
const MIN_COLUMN = 10;

const GOES_ON = /^\p{Ll}/u;

const ENDS_SENTENCE = /[.!?:]["'”’)\]]*$/;

/** Groups lines into paragraphs, headings, list items and cells, without their bullets and numbers. */
export function paragraphsOf(lines: readonly Line[]): Line[][] {
  const layout = new Layout(lines);
  const bodySize = commonestSize(lines);
  const paragraphs: Line[][] = [];
  // The last paragraph in the type of the text. Footnotes may stand between its halves on two pages.
  let body: { paragraph: Line[]; last: number } | undefined;
  for (const [at, line] of lines.entries()) {
    let paragraph = paragraphs.at(-1);
    const before = lines[at - 1];
    const isResumed =
      body &&
      before &&
      before.size < 0.95 * bodySize &&
      !isBelow(line, before) &&
      layout.joins(body.last, at);
    if (isResumed && !isBelow(line, lines[body!.last]!)) paragraph = body!.paragraph;
    else if (!paragraph || startsItem(line, paragraph) || !layout.joins(at - 1, at)) {
      paragraph = [];
      paragraphs.push(paragraph);
    }
    paragraph.push(line);
    if (haveSameSize(line, { size: bodySize })) body = { paragraph, last: at };
  }
  return paragraphs.map(([first, ...rest]) => {
    const text = first!.text.replace(BULLET, "");
    // A heading's number is part of its text, and a cell may hold nothing else.
    const unnumbered = first!.size < 1.05 * bodySize ? text.replace(ITEM_NUMBER, "") : text;
    return [{ ...first!, text: unnumbered || text || first!.text }, ...rest];
  });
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

  constructor(private readonly lines: readonly Line[]) {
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

  /** Whether the line at one place goes on in the line at another. */
  joins(at: number, nextAt: number): boolean {
    const [line, next] = [this.lines[at]!, this.lines[nextAt]!];
    if (!haveSameSize(line, next) || line.isMonospaced !== next.isMonospaced) return false;
    const isEnded = ENDS_SENTENCE.test(line.text);
    const goesOn = GOES_ON.test(next.text) && !isEnded;
    // Some programs tag each line as a paragraph, so tags part only lines that do not plainly go on.
    const isTagged = line.page === next.page && line.block !== undefined && next.block !== undefined;
    if (isTagged && line.block !== next.block && !goesOn) return false;
    if (isTagged && line.block === next.block && !isWide(line)) return isBelow(next, line);
    const isFull = isWide(line) && !this.#hasRoom(at, next);
    const drop = (next.y - line.y) / line.size;
    if (isBelow(next, line)) {
      const isIndented =
        isEnded && next.left - line.left > 0.7 * line.size && this.#isWrapped[at - 1] === true;
      const isClose = drop < Math.max(1.15 * this.#leading, goesOn || isTagged ? 1.6 : 0);
      return isClose && !isIndented && (goesOn || isFull || /\p{L}-$/u.test(line.text));
    }
    // The top of a new page or column, unless it is so near that it is the next cell of a table.
    const isNewColumn = next.page !== line.page || drop < -5;
    return isNewColumn && isWide(line) && (goesOn || (isFull && !(isEnded && !isWide(next))));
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

function haveSameSize({ size }: Line, other: { size: number }): boolean {
  return Math.abs(size - other.size) < 0.04 * size;
}
