import type { Piece } from "./pieces.js";

/** A line of a page, or one cell's part of it. Lengths are in points, and `y` grows down the page. */
export interface Line extends Pick<Piece, "isMonospaced" | "block"> {
  text: string;
  page: number;
  left: number;
  right: number;
  y: number;
  /** Of most of its type. */
  size: number;
  /** How far it is from the top of the page or its foot, whichever is nearer, as a share of the page's height. */
  inset: number;
  /** Whether it began with a footnote's mark, which is not in its text. */
  beginsNote?: boolean;
}

export function isInRow(piece: Line, other: Line): boolean {
  return Math.abs(piece.y - other.y) <= 0.6 * Math.max(piece.size, other.size);
}
