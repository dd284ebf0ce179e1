// What several sums in one argument come to. These rules read the text, since trees of ranges are seldom right.
import type { Amount, Filler } from "../parser/document.js";
import type { Span } from "../text/span.js";

const ABOUT = /(?:(?:about|around|roughly|approximately|nearly|almost|some)\s+)?/.source;
/** A figure with whatever tells its scale and currency: "$5 million", "10 mln dlrs", "4.5%". */
const SUM =
  /(?:[a-z]{0,3}\p{Sc}\s?)?\d+(?:[.,]\d+)*(?:\s?(?:%|(?:k|m|mn|mln|bn|bln|thousand|million|billion|trillion|percent|per cent|pct|dlrs|dollars|euros|pounds|cents|cts|stg|yen)\b))*/u
    .source;
const RANGE = new RegExp(
  `\\bbetween\\s+${ABOUT}${SUM}\\s+and\\s+${ABOUT}(?<upper>${SUM})|(?<![\\d.,])${SUM}(?:\\s+(?:to|or)\\s+|[-–])(?<last>${SUM})`,
  "giu",
);
const BARE_FIGURE = /^[\d.,]+$/;
const RATE = /^\s(?:an?|per|each|apiece)\b/i;
const OR = /\bor\b/i;

/**
 * Mends the fillers of a span that has several figures, so that their amounts can be added up. A range is one filler
 * with no amount. Of a sum that is said in two ways, as in "$12 a share, or $310 million", only one keeps its amount.
 */
export function withoutDoubleSums(fillers: Filler[], span: Span): Filler[] {
  if (!/\d/.test(span.text)) return fillers;
  const textFrom = (start: number, end?: number): string =>
    span.text.slice(start - span.start, end && end - span.start);
  const isRate = ({ start, name }: Filler): boolean => {
    const rest = textFrom(start);
    return RATE.test(rest.slice(rest.indexOf(name) + name.length));
  };
  const own = withRanges(fillers, span);
  const sums = own.filter(({ amount, entity }) => amount && entity === null);
  const doubles = new Set(
    sums.slice(1).flatMap((later, at) => {
      const earlier = sums[at]!;
      if (!OR.test(textFrom(earlier.end, later.start))) return [];
      return isRate(earlier) && !isRate(later) ? earlier : later;
    }),
  );
  return own.map((filler) => (doubles.has(filler) ? { ...filler, amount: undefined } : filler));
}

function withRanges(fillers: Filler[], span: Span): Filler[] {
  let own = fillers;
  for (const { 0: text, index, groups } of span.text.matchAll(RANGE)) {
    // None of "$5 to 300 buyers", "737-800" and "5% to $7 million" is a range of sums.
    const hasSign = /\p{Sc}/u.test(text);
    const isBare =
      BARE_FIGURE.test(groups!.upper ?? groups!.last!) && !(hasSign && /[-–]|^between/i.test(text));
    if (isBare || (hasSign && text.includes("%"))) continue;
    const [start, end] = [span.start + index, span.start + index + text.length];
    // In "a loan of $5 to $7" the filler is the loan.
    const bounds = own.filter(
      (filler) =>
        filler.start < end && start < filler.end && text.toLowerCase().includes(filler.name.toLowerCase()),
    );
    const range = { start, end, text, name: text.replace(/\s+/g, " "), entity: null };
    own = own.flatMap((filler) => (filler === bounds[0] ? range : bounds.includes(filler) ? [] : filler));
  }
  return own;
}

/** The sum of some fillers' amounts in the first one's unit. Percentages are of different things, and are not added. */
export function totalOf(fillers: readonly Filler[]): Amount | undefined {
  const [first, ...rest] = fillers.flatMap(({ amount }) => amount ?? []);
  if (!first || rest.length === 0 || first.unit === "%") return first;
  const total = rest.reduce((sum, { value, unit }) => (unit === first.unit ? sum + value : sum), first.value);
  return { value: Number(total.toPrecision(15)), unit: first.unit };
}
