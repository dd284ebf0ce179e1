// An untagged PDF does not say where a table's cells are, so they are found by the gaps between its pieces.
import { isInRow, type Line } from "./line.js";

/** A gap of this many times the type's size parts cells. */
const CELL_GAP = 1.5;

/** So does a gap this wide, where the row above or below has all its gaps at the same places. A space is narrower. */
const GUTTER = 0.7;

/** So does a gap this narrow, where a row nearby has a cell that begins at the same place. */
const TIGHT_CELL_GAP = 0.5;

/** A row is nearby within this many times the type's size. */
const NEARBY = 6;

/** Cells are filed by bands of the page of this many points, so that a search looks at few of them. */
const BAND = 100;

/** The space in a row before a piece. */
interface Gap {
  before: Line;
  piece: Line;
}

/** Gives the test of whether a piece begins a cell, after another in its row. */
export function cellFinder(pieces: readonly Line[]): (piece: Line, before: Line) => boolean {
  const placeOf = ({ left, y }: Line, step = 0): string =>
    `${Math.round(left)},${Math.round(y / BAND) + step}`;
  const rows = gapsByRow(pieces);
  // The heights at which cells begin, by their place.
  const starts = new Map<string, Set<number>>();
  for (const [at, gaps] of rows.entries()) {
    const isInTable = [rows[at - 1], rows[at + 1]].some((others) => others && areInColumns(gaps, others));
    for (const { before, piece } of gaps) {
      if (!isInTable && piece.left - before.right <= CELL_GAP * piece.size) continue;
      const place = placeOf(piece);
      starts.set(place, (starts.get(place) ?? new Set<number>()).add(Math.round(piece.y)));
    }
  }
  const isInColumn = (piece: Line): boolean =>
    [-1, 0, 1]
      .flatMap((step) => [...(starts.get(placeOf(piece, step)) ?? [])])
      .some((y) => Math.abs(y - piece.y) < NEARBY * piece.size);
  return (piece, before) => {
    if (piece.block !== undefined && before.block !== undefined) return piece.block !== before.block;
    const gap = (piece.left - before.right) / piece.size;
    return gap > CELL_GAP || (gap > TIGHT_CELL_GAP && isInColumn(piece));
  };
}

/** The gaps of each row that are wider than a space. */
function gapsByRow(pieces: readonly Line[]): Gap[][] {
  const words = pieces.filter(({ text }) => text.trim() !== "");
  const rows: Gap[][] = [];
  for (const [at, piece] of words.entries()) {
    const before = words[at - 1];
    if (!before || !isInRow(piece, before)) rows.push([]);
    else if (piece.left - before.right > GUTTER * piece.size) rows.at(-1)!.push({ before, piece });
  }
  return rows;
}

/**
 * Whether a gutter runs down through each gap of two rows, with a figure or aligned words after it. The wide spaces
 * of justified text seldom all do that.
 */
function areInColumns(gaps: readonly Gap[], others: readonly Gap[]): boolean {
  return (
    gaps.length === others.length &&
    !gaps.every(isBetweenSentences) &&
    gaps.every(({ before, piece }, at) => {
      const other = others[at]!;
      const gutter = Math.min(piece.left, other.piece.left) - Math.max(before.right, other.before.right);
      return gutter > GUTTER * piece.size && (/\d/.test(piece.text) || areAligned(piece, other.piece));
    })
  );
}

/** Whether two pieces have the same left edge, right edge or middle, to within a point. */
function areAligned(piece: Line, other: Line): boolean {
  const [left, right] = [piece.left - other.left, piece.right - other.right];
  return [left, right, (left + right) / 2].some((distance) => Math.abs(distance) < 1);
}

/** TeX and typists leave more space after a sentence, and two such spaces may line up by chance. */
function isBetweenSentences({ before, piece }: Gap): boolean {
  return /[.!?:]["'”’)]?$/.test(before.text) && /^["'“‘(]?\p{L}/u.test(piece.text);
}
