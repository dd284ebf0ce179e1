/** How much of a text must be plain words for it to be prose. */
const MIN_SHARE_OF_WORDS = 0.75;

const WORD = /^["'“‘(]?[\p{L}'’-]{1,40}[.,;:!?"'”’)]{0,3}$/u;

/** A sum, a share, a year or a count. */
const FIGURE = /^\(?\p{Sc}?\d[\d,.]{0,20}(?:%|[a-z]{1,2})?[.,;:!?"'”’)]{0,3}$/u;

/** Whether preformatted text is sentences. It is mostly code, but transcripts, court orders and mail use it too. */
export function isProse(text: string): boolean {
  const pieces = text.match(/\S+/g) ?? [];
  const words = pieces.filter((piece) => WORD.test(piece)).length;
  const figures = pieces.filter((piece) => FIGURE.test(piece)).length;
  // Figures do not count against a sentence, unless they outnumber its words, as in a program's output.
  const counted = figures < words ? pieces.length - figures : pieces.length;
  return words >= MIN_SHARE_OF_WORDS * counted && /[\p{L}\d%]\)?[.!?]["'”’)]?(\s|$)/u.test(text);
}
