// Small raised type is a footnote's mark, a power or an ordinal's ending. Written as plain text, a mark or a power
// would become a digit of the number before it.

/** How many of the characters before it tell what raised text is. */
export const RAISED_CONTEXT = 30;

/** Such as "12", "3,4", "5–7", "(1)" and "†", or a part of one, since each character may be a piece. */
export const NOTE_MARK = /^(?!.*\d{4})[\d,*†‡§()[\] –-]{1,12}$/;

const EXPONENT = /^[-−–]?\d{0,3}$/;

/** What may have any power: 2, 10, a variable, or the start of a power. A sum of money, as in "$10", may not. */
const BASE = /(?:(?<![\p{Ll}\p{Lu}\d.,'’]|\p{Sc} ?)(?:2|10|[A-Za-z\p{Script=Greek}])|[⁻⁰¹²³⁴-⁹])$/u;

/** What may be squared or cubed. The "m" of "£4.5m" is millions. */
const LENGTH = /(?<!\p{L}|\p{Sc} ?[\d.,]{1,20} ?)(?:[kcdmµμn]?m|ft|yd|mi|(?<=\d ?)in)$/u;

const SCALED_MONEY = /\p{Sc} ?[\d.,]+ ?\p{L}$/u;

/**
 * How raised text is written after some other: as nothing if it is a footnote's mark, and in raised characters if it
 * is a power. Undefined if it is ordinary text, as the "st" of "21st" is.
 */
export function raisedText(raised: string, earlier: string): string | undefined {
  const [text, before] = [raised.trim(), earlier.slice(-RAISED_CONTEXT)];
  if (/\p{Sc}$/u.test(before)) return undefined;
  // As in "$19.99", "the 1990s" and a court's "3d Cir.".
  if (/(\p{Sc}\d{1,3}\.\^\d\d|\d{3}0\^s|(?<![\p{Sc}\d.,])[23]\^d)$/u.test(`${before}^${text}`))
    return undefined;
  const isBase = BASE.test(before) && !SCALED_MONEY.test(before);
  // As in "kg⁻¹". After a longer word, a dash is part of a range of marks.
  const isNegative = /^[-−–]/.test(text) && /(?<!\p{L})\p{L}{1,3}$|\)$/u.test(before);
  if (EXPONENT.test(text) && (isBase || isNegative || (/^[23]$/.test(text) && LENGTH.test(before))))
    return text.replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");
  if (!/^[a-z]$/.test(text)) return NOTE_MARK.test(text) ? "" : undefined;
  // Some notes have letters, and "$5" with the mark "b" is not five billion.
  if (isBase) return `^${text}`;
  return /(\d|\p{L}{3}|[.,%])$/u.test(before) || SCALED_MONEY.test(before) ? "" : undefined;
}
