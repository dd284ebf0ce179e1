/** The text of some spans on one line, so that a filler is the same wherever its lines break. */
export function wordsIn(spans: readonly { text: string }[]): string {
  return spans
    .map((span) => span.text)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}
