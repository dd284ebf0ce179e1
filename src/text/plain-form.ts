const PENN_BRACKETS = new Map([
  ["-LRB-", "("],
  ["-RRB-", ")"],
  ["-LSB-", "["],
  ["-RSB-", "]"],
  ["-LCB-", "{"],
  ["-RCB-", "}"],
]);

/**
 * The form of a token that the lexicon and the networks see: lower case, no accents, and one spelling of
 * each quote, dash and bracket. Typed text and FrameNet's pre-tokenised text so look the same.
 */
export function plainForm(token: string): string {
  if (/^[A-Za-z\d.,]*$/.test(token)) return token.toLowerCase();
  return (PENN_BRACKETS.get(token) ?? token)
    .replace(/``|''|[“”„«»]/g, '"')
    .replace(/[‘’ʼ`´]/g, "'")
    .replace(/[—–]|-{2,}/g, "--")
    .normalize("NFKD")
    .replace(/[‐−]/g, "-")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();
}
