import { withoutBreaks } from "./broken-words.js";
import { mendedContraction } from "./contractions.js";
import { unescaped } from "./escapes.js";
import { IS } from "./markup.js";
import { whole } from "./patterns.js";
import type { Span } from "./span.js";
import { DOLLAR } from "./tokenize.js";

const SHORTHAND = new Map(
  Object.entries({
    "w/o": "without",
    "w/out": "without",
    "w/": "with",
    "w/in": "within",
    "b/c": "because",
    bcz: "because",
    cuz: "because",
    abt: "about",
    pls: "please",
    plz: "please",
    thx: "thanks",
    ppl: "people",
    nvr: "never",
    rcvd: "received",
    recd: "received",
    tmrw: "tomorrow",
  }),
);

/** A word, a number or a stop, unless it may be half of a contraction with no apostrophe. */
const PLAIN = /^(?!(?:nt|NT|s|m|re|ve|ll)$)[A-Za-z\d.,]*$/;
const CURRENCY = whole(DOLLAR);

/**
 * The spelling under which a model is given a token: the usual one for a garbled contraction, an escape, a broken
 * word, shorthand or a hashtag, and else the token's own. Case is kept, since it is an input of its own.
 */
export function mendedSpelling({ text, start }: Span, previous: Span | undefined): string {
  const long = SHORTHAND.get(text.toLowerCase());
  // In capitals, "PPL" and "ABT" are names.
  if (long !== undefined && !/^[A-Z]+$/.test(text))
    return /^[A-Z][a-z]/.test(text) ? long[0]!.toUpperCase() + long.slice(1) : long;
  if (PLAIN.test(text)) return text;
  if (CURRENCY.test(text)) return "$";
  if (IS.hashtag.test(text)) return text.slice(1);
  if (IS.template.test(text)) return text.slice(2, -2).trim() || text;
  const contraction = mendedContraction(text, previous?.text ?? "", previous?.end === start);
  return contraction ?? unescaped(withoutBreaks(text));
}
