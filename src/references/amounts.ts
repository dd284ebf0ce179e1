import type { Amount } from "../parser/document.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Offsets } from "../text/span.js";
import { currencyAt, currencyBefore, currencyBeside } from "./currencies.js";
import { numberAt } from "./numbers.js";
import { headWordOf } from "./phrases.js";

/** An amount with the stretch of the text that states it. */
export interface StatedAmount extends Offsets {
  amount: Amount;
  /** Whether its unit is a counted noun, and not a currency or `%`. */
  isCount: boolean;
}

/**
 * A sign with any letters of its country, a fraction, a figure whose thousands are set off by spaces, any other figure,
 * or a word. Tokens may cut "US$4.5m" anywhere.
 */
const WORD =
  /[a-z.]{0,4}[$¥]|[\p{Sc}%½¼¾]|\d+\/\d+|\d{1,3}(?:\p{Zs}\d{3})+(?:[.,]\d+)?(?![\d-])|\d+(?:[.,]\d+)*|\.\d+|\p{L}+(?:\.\p{L}+)+\.?|\p{L}+/giu;
/** It must stand against its number, and not against the word before: "-5%", but not "Windows-10" or "prices - 5%". */
const MINUS = /(?<=^|[\s(])(?:[-−]|(?<!or )minus )$/i;

/** "10⁶" and "10^6". After a sum of money, a raised figure is a footnote's. */
const POWER = /(?<![\p{Sc}\d.,])(?:2|10)[⁻⁰¹²³⁴-⁹]|\d\^/u;

const BEFORE_WEIGHT =
  /\b(weigh(s|ed|ing)?|weight)(\s(in|at|of|is|was|about|around|over|under|nearly|almost|only|just|more|less|than|up|to))*\s$/i;
const AFTER_WEIGHT =
  /^,?\s(of\s(?!(which|debts?|cash|money|shares|stock|bonds|loans|assets|aid|funding|investment|savings|costs)\b)|overweight|heavier|lighter|(and\s)?(?!an\s|per\s|the\s)\w+\sounces?\b)/i;
const RANGE_WORD = /^(to|or|and)$/;

/**
 * The sum of money or the quantity that a phrase is. The amount must take in the phrase's head, so "a $5 million
 * loan" has none. Nor has a range, such as "5 to 10 pct", which no one value stands for.
 */
export function amountOf(tree: SentenceTree, head: number, phrase: Offsets): StatedAmount | undefined {
  const hasNumber = tree.tokens
    .slice(phrase.start, phrase.end)
    .some(({ tag, text }) => tag === "NUM" || /\d|dozen/.test(text));
  if (!hasNumber) return undefined;
  const { start: offset, text } = tree.spanOf(phrase);
  if (POWER.test(text)) return undefined;
  const matches = [...text.matchAll(WORD)];
  const words = matches.map(([word]) => word.toLowerCase());
  const over = (first: number, end: number): Offsets => ({
    start: offset + matches[first]!.index,
    end: offset + matches[end - 1]!.index + words[end - 1]!.length,
  });
  // In "$5 million cash" and "7 dlrs a share" the sum is what matters, whichever word the tree has as the head.
  let last = tree.lemmas[head] === "cash" ? head - 1 : head;
  if (/^(an?|per)$/.test(tree.lemmas[last - 1] ?? "")) last -= 2;
  const headToken = tree.tokens[last >= phrase.start ? last : head]!;

  for (let first = 0; first < words.length; first++) {
    const read = readAmount(words, first);
    if (!read) continue;
    const stated = over(first, read.end);
    const around = tree.text.slice(Math.max(stated.start - 24, 0), stated.end + 12);
    if (isRange(words, first, read.end, around)) return undefined;
    const minus = MINUS.exec(tree.text.slice(Math.max(stated.start - 10, 0), stated.start))?.[0] ?? "";
    const value = minus ? -read.value : read.value;
    const counts = read.unit === undefined;
    const isHead = counts
      ? isCountedBy(tree, head, stated)
      : stated.start < headToken.end && headToken.start < stated.end && !isWeight(tree.text, stated);
    const mayBeOther = read.unit === "USD" || read.unit === "JPY";
    const beside =
      isHead && mayBeOther
        ? currencyBeside(
            tree.text.slice(Math.max(stated.start - 20, 0), stated.start),
            tree.text.slice(stated.end, stated.end + 30),
          )
        : undefined;
    if (isHead)
      return {
        start: stated.start - minus.length,
        end: stated.end,
        amount: { value, unit: beside ?? read.unit ?? headWordOf(tree, head) },
        isCount: counts,
      };
    if (!counts && isWeight(tree.text, stated))
      return { ...stated, amount: { value: read.value, unit: "pound" }, isCount: true };
    first = read.end - 1;
  }
  return undefined;
}

/** A number with the currency or the `%` that stands before or after it, if there is one. */
function readAmount(
  words: readonly string[],
  first: number,
): { value: number; unit: string | undefined; end: number } | undefined {
  const sign = currencyBefore(words[first]!);
  const start = sign ? first + 1 : first;
  if (start >= words.length) return undefined;
  const asMoney = numberAt(words, start, true);
  if (!asMoney) return undefined;
  const named = currencyAt(words, asMoney.end);
  if (named && isResolution(words, start)) return undefined;
  const isEuros = (named?.code ?? sign) === "EUR" && asMoney.end === start + 1;
  if (isEuros && /^[1-9]\d{0,2}\.\d{3}$/.test(words[start]!))
    return dottedEuros(words, start, named?.end ?? asMoney.end);
  if (named)
    return {
      value: Number((asMoney.value * named.worth).toPrecision(15)),
      unit: sign && sign !== "USD" ? sign : named.code,
      end: named.end,
    };
  if (sign) return { value: asMoney.value, unit: sign, end: asMoney.end };
  const number = numberAt(words, start, false);
  if (!number) return undefined;
  const { value, end } = number;
  if (words[end] === "per" && words[end + 1] === "cent") return { value, unit: "%", end: end + 2 };
  // "5pc" is a percentage, and "one PC" is not.
  return /^(%|pct|percent)$/.test(words[end] ?? "") || (words[end] === "pc" && /\d/.test(words[end - 1]!))
    ? { value, unit: "%", end: end + 1 }
    : { value, unit: undefined, end };
}

/** Europe groups thousands with a stop. "€746.500" does so and "€1.750 a litre" does not, and "€4.250" may be either. */
function dottedEuros(words: readonly string[], figure: number, end: number): ReturnType<typeof readAmount> {
  const written = words[figure]!;
  const isGrouped = /\.000$|^\d\d.*0$/.test(written);
  if (!isGrouped && !/^(an?|per|each)$/.test(words[end] ?? "")) return undefined;
  return { value: Number(isGrouped ? written.replace(".", "") : written), unit: "EUR", end };
}

function isRange(words: readonly string[], first: number, end: number, around: string): boolean {
  const goesOn =
    RANGE_WORD.test(words[end] ?? "") && end + 1 < words.length && readAmount(words, end + 1) !== undefined;
  const isDashed = /[-–]\p{Sc}?\d(?!\/)/u.test(around) && /\d\w{0,2}[-–]\p{Sc}?\d/u.test(around);
  return goesOn || (isDashed && (first > 0 || end < words.length));
}

/** "1080p" is no sum in pence, but "720p a share" is. */
function isResolution(words: readonly string[], number: number): boolean {
  return /^(720|1080|1440|2160) p(?! (a|per|each)$)( |$)/.test(words.slice(number, number + 3).join(" "));
}

/** "Two pounds of flour" is no money, and nor is "weighs 8 pounds". */
function isWeight(text: string, { start, end }: Offsets): boolean {
  return (
    /pounds?$/i.test(text.slice(start, end)) &&
    (BEFORE_WEIGHT.test(text.slice(Math.max(start - 40, 0), start)) ||
      AFTER_WEIGHT.test(text.slice(end, end + 40)))
  );
}

/** Whether a number counts a noun, as in "300 skilled workers". In "the 1987 budget" and "room 12" it names it. */
function isCountedBy(tree: SentenceTree, noun: number, number: Offsets): boolean {
  const { tag, start, text } = tree.tokens[noun]!;
  if (tag !== "NOUN" || (number.end > start + 1 && !/^\d/.test(text))) return false;
  return tree
    .children(noun, "nummod")
    .some((word) => tree.tokens[word]!.start < number.end && number.start < tree.tokens[word]!.end);
}
