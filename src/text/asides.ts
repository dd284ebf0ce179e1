import { isAddress } from "./addresses.js";
import { BARE_FOOTNOTE, IS } from "./markup.js";
import { matchesAt } from "./patterns.js";
import type { Span } from "./span.js";
import { BEFORE_TICKER, TICKER } from "./tickers.js";
import { DANGLING, DETERMINERS, PREPOSITIONS } from "./word-lists.js";

/** A token that is no part of its sentence's grammar, such as markup. A model reads the sentence without it. */
export interface Aside {
  /** Its place in the sentence. */
  token: number;
  /** Its part of speech. */
  tag: "PUNCT" | "SYM" | "X";
  /** On a mark that closes a pair, the place of the one that opened it. */
  opening?: number;
}

const BARE_FOOTNOTE_HERE = new RegExp(BARE_FOOTNOTE, "uy");
/** A newswire's name of a company, as in "<Alder Corp>". */
const BRACKETED_NAME = /(?:<|&lt;)\p{Lu}[\p{L}\p{N}\s.,&'’-]{0,60}(?<=\S)(?:>|&gt;)/uy;
const TIMESTAMP = /\[\d{1,2}:\d\d(?::\d\d)?(?: ?[APap][Mm])?\]/y;

/** Whether a token is a footnote's mark or a wiki's note. The "4" of "Fig.4" is not. */
export function isFootnote(text: string, token: Span, previous: Span | undefined): boolean {
  if (/^\d/.test(token.text))
    return previous?.text.length === 1 && matchesAt(BARE_FOOTNOTE_HERE, text, token.start) !== null;
  // Between words, a template with no arguments is more likely a placeholder: "Dear {{name}},".
  if (IS.template.test(token.text))
    return previous?.end === token.start || /[| ]\w|^\{\{(?:cn|fact)\}/.test(token.text.replace("{{ ", ""));
  return IS.footnote.test(token.text);
}

/** The asides of a sentence, in order. */
export function asidesOf(text: string, tokens: readonly Span[]): Aside[] {
  const asides = new Map<number, Aside>();
  /** The marks that wait for their other half, by what that will be. */
  const open = new Map<string, number>();
  const add = (token: number, tag: Aside["tag"] = "PUNCT"): void => void asides.set(token, { token, tag });
  const close = (token: number, key: string): boolean => {
    const opening = open.get(key);
    if (opening === undefined) return false;
    open.delete(key);
    add(opening);
    asides.set(token, { token, tag: "PUNCT", opening });
    return true;
  };
  const firstHashtag = trailingHashtags(tokens);
  const timestampEnd = tokens[0]!.start + (matchesAt(TIMESTAMP, text, tokens[0]!.start)?.[0].length ?? 0);
  let tickerEnd = 0;

  for (const [index, token] of tokens.entries()) {
    const { start, end, text: own } = token;
    const previous = tokens[index - 1];
    // After a headline's capitals or a plain word, what looks like a ticker may be the name itself: "bought <IBM>".
    if ((own === "<" || own === "(") && BEFORE_TICKER.test(previous?.text ?? ""))
      tickerEnd = start + (matchesAt(TICKER, text, start)?.[0].length ?? 0);
    if (index >= firstHashtag || end <= timestampEnd) add(index, "X");
    else if (end <= tickerEnd) add(index, /[\p{L}\p{N}]/u.test(own) ? "X" : "PUNCT");
    else if (/^(?![xX]D$)[A-Za-z.,]/.test(own)) continue;
    else if (IS.emoji.test(own)) {
      if (!standsForWord(previous)) add(index, "SYM");
    } else if (isFootnote(text, token, previous)) {
      // A citation may be a noun: "as shown in [3]".
      const isNoun = previous && previous.end < start && PREPOSITIONS.has(previous.text);
      if (!isNoun) add(index);
    } else if (IS.writtenBreak.test(own) || IS.writtenSpace.test(own)) add(index);
    else if (IS.tag.test(own)) {
      const [, slash, name = ""] = /^<(\/?)(\w+)/.exec(own) ?? [];
      add(index);
      if (slash) close(index, name);
      else open.set(name, index);
    } else if (IS.linkOpening.test(own)) {
      add(index);
      open.set("]]", index);
    } else if (matchesAt(BRACKETED_NAME, text, start)) open.set(">", index);
    else if (/^(?:>|&gt;)$/.test(own) && close(index, ">")) continue;
    else if (own === "[") open.set("]", index);
    else if (own === "]]" || IS.linkEnding.test(own)) {
      if (!close(index, own === "]]" ? own : "]")) add(index);
    } else if (IS.emphasis.test(own) || own === "`") {
      const [before, after] = [text[start - 1] ?? " ", text[end] ?? " "];
      // Not the mark within "2*3" or "f**k", nor one that stands alone as a blank or a sign.
      if (/[\p{L}\p{N}]{2}/u.test(before + after) || ((before + after).trim() === "" && own !== "'''"))
        continue;
      if (before.trim() !== "" && close(index, own)) continue;
      open.set(own, index);
      // A lone backquote is the Penn Treebank's opening quote.
      if (own !== "`") add(index);
    } else if (isLayoutMark(text, token, index)) add(index);
  }
  return [...asides.values()].sort((left, right) => left.token - right.token);
}

/** An emoji may take a word's place, as in "I ❤️ Rome" and "I bought a 🚗". */
function standsForWord(previous: Span | undefined): boolean {
  const word = previous?.text.toLowerCase() ?? "";
  return DETERMINERS.has(word) || word === "i" || word === "we";
}

/** A bullet, the mark of a heading, or the ">" before a quoted line. */
function isLayoutMark(text: string, { start, text: own }: Span, index: number): boolean {
  if (own === ">") return /(?:^|[\n\r])[> ]*$/.test(text.slice(Math.max(0, start - 12), start));
  if (own === "#") return index === 0 && /^ \D/.test(text.slice(start + 1, start + 3));
  return /^(?:={2,}|#{2,})$/.test(own)
    ? index === 0 || !/^ \S/.test(text.slice(start + own.length, start + own.length + 2))
    : /^[•▪◦‣⁃●■]$/.test(own);
}

/**
 * Where the hashtags that follow a sentence's words begin, with the addresses among them. The first is one of the
 * words if the word before it asks for more, as in "I bought a #bike".
 */
function trailingHashtags(tokens: readonly Span[]): number {
  let first = tokens.length;
  for (let index = tokens.length - 1; index > 0; index--) {
    const { text } = tokens[index]!;
    if (IS.hashtag.test(text)) {
      const before = tokens[index - 1]!.text.toLowerCase();
      if (DANGLING.has(before) || /^(?:love[sd]?|hates?|likes?|about|new|this|some)$/.test(before)) break;
      first = index;
    } else if (first === index + 1 && tokens[index - 1]!.text === "#" && /^20\d\d$/.test(text)) {
      // A year is a hashtag only among others. Alone it may be the number of an order.
      if (first === tokens.length && !IS.hashtag.test(tokens[index - 2]?.text ?? "")) break;
      first = --index;
    } else if (/^[\p{L}\p{N}]/u.test(text) && !isAddress(text)) break;
    // In a list, "#cats, #dogs", they are words too.
    else if (text === ",") return tokens.length;
  }
  return first;
}
