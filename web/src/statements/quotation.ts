/** A quotation that opened further back than this many characters is taken to have lost its closing mark. */
const MAX_QUOTATION = 1500;

/** An opening mark follows a space or a dash and comes before a word. An apostrophe within a word closes nothing. */
const QUOTATIONS = [/(?<=^|[\s([—–:])["“](?=\S)[^"“”]*$/u, /(?<=^|[\s([—–:])‘(?=\S)([^‘’]|’(?=\p{L}))*$/u];

/** Whether a word is inside quotation marks, where a statement is somebody's words and not the text's own. */
export function isQuoted(text: string, wordStart: number): boolean {
  const before = text.slice(Math.max(0, wordStart - MAX_QUOTATION), wordStart + 1);
  const paragraph = before.split(/\n\s*\n/).at(-1)!;
  return QUOTATIONS.some((quotation) => quotation.test(paragraph));
}
