import { matchesAt } from "../patterns.js";
import type { Span } from "../span.js";
import { DANGLING, PREPOSITIONS } from "../word-lists.js";

/** A picture's credit, or a date in full that ends its line. */
const OWN_LINE =
  /(?:Image|Photo)(?: [Cc]redit)?: \p{Lu}|\p{Lu}\p{Ll}{2,5}day, \p{Lu}\p{Ll}{2,8} \d\d?, \d{4}(?=[\r\n])/uy;

/** A word that has its capital in no name or title, since the next word has none. */
const OPENING = /(?<=\p{Ll} )(?:The|In|On|We|They|He|She|It|This) \p{Ll}{2}/uy;

/** Words that a quotation or a title follows with no marks. */
const QUOTING =
  /^(?:said|says?|asked|wrote|thought|called|named|(?:en)?titled|word|song|book|film|dated|due|held)$/;

/** Whether two tokens with no stop between them show a line break or a stop that was lost in copying. */
export function isLostBreak(text: string, previous: Span, next: Span): boolean {
  if (!/^[A-Z][a-z]/.test(next.text) || !/[\p{L}\p{N}.]$/u.test(previous.text)) return false;
  const word = previous.text.toLowerCase();
  if (DANGLING.has(word) || PREPOSITIONS.has(word) || QUOTING.test(word)) return false;
  if (matchesAt(OWN_LINE, text, next.start)) return true;
  return word === previous.text && matchesAt(OPENING, text, next.start) !== null;
}
