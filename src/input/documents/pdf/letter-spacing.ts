import type { Piece } from "./pieces.js";

const SPACED_LETTERS = /^\p{L}(?: \p{L})+$/u;

/** Fewer letters than this may spell a word by chance. */
const MIN_LETTERS = 5;

/**
 * Closes up the words of a letter-spaced heading, which PDF.js gives as "R E P O R T". "A B C" may be meant, so
 * letters are closed up only if some on their page, in the same size, spell an English word.
 */
export function withoutLetterSpacing(pieces: readonly Piece[], isWord: (word: string) => boolean): Piece[] {
  const closed = ({ str }: Piece): string => str.replaceAll(" ", "");
  const sizeOf = ({ transform }: Piece): number => Math.hypot(...transform.slice(2, 4));
  const isSpaced = ({ str }: Piece): boolean => SPACED_LETTERS.test(str);
  const spellsWord = (piece: Piece): boolean =>
    isSpaced(piece) && closed(piece).length >= MIN_LETTERS && isWord(closed(piece).toLowerCase());
  const sizes = new Set(pieces.filter(spellsWord).map(sizeOf));
  return pieces.map((piece) =>
    isSpaced(piece) && sizes.has(sizeOf(piece)) ? { ...piece, str: closed(piece) } : piece,
  );
}
