// What several sums in one argument come to. These rules read the text, since trees of ranges are seldom right.
import type { Amount, Filler } from "../parser/document.js";
import type { Span } from "../text/span.js";

const ABOUT = /(?:(?:about|around|roughly|approximately|nearly|almost|some)\s+)?/.source;
/** A figure with whatever tells its scale and currency: "$5 million", "10 mln dlrs", "4.5%". */
const SUM =
  /(?:[a-z]{0,3}\p{Sc}\s?)?\d+(?:[.,]\d+)*(?:\s?(?:%|(?:k|m|mn|mln|bn|bln|thousand|million|billion|trillion|percent|per cent|pct|dlrs|dollars|euros|pounds|cents|cts|stg|yen)\b))*/u
    .source;
const PAIR = new RegExp(
  `(?<between>\\bbetween\\s+${ABOUT})?(?<![\\d.,])(?<lower>${SUM})(?:\\s+(?<joiner>to|or|and)\\s+${ABOUT}|[-–])(?<upper>${SUM})`,
  "giu",
);
/** What follows a price for one of many. A sum "a year" is a sum of its own. */
const RATE = /^\s(?:(?:an?|per)\s(?!(?:year|annum|month|week|day)\b)|each\b|apiece\b)/i;
const OR = /\bor\s*$/i;

/**
 * Mends the fillers of a span that has several figures, so that their amounts can be added up. A range is one filler
 * with no amount. Of a sum that is said in two ways, as in "$12 a share, or $310 million", only one keeps its amount.
 */
export function withoutDoubleSums(fillers: Filler[], span: Span): Filler[] {
  if (!/\d/.test(span.text)) return fillers;
  const textFrom = (start: number, end = span.end): string =>
    span.text.slice(start - span.start, end - span.start);
  const isRate = ({ start, name }: Filler): boolean => {
    const rest = textFrom(start);
    return RATE.test(rest.slice(rest.indexOf(name) + name.length));
  };
  const own = withRanges(fillers, span);
  const sums = own.filter(({ amount, entity }) => amount && entity === null);
  if (sums.length < 2) return own;
  const wholes = sums.filter((sum) => !isRate(sum));
  const counted = (wholes.length > 0 ? wholes : sums).filter(
    (sum, at, all) => at === 0 || !OR.test(textFrom(all[at - 1]!.end, sum.start)),
  );
  return own.map((each) =>
    sums.includes(each) && !counted.includes(each) ? { ...each, amount: undefined } : each,
  );
}

function withRanges(fillers: Filler[], span: Span): Filler[] {
  let own = fillers;
  for (const { 0: text, index, groups } of span.text.matchAll(PAIR)) {
    if (!isRange(groups!)) continue;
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

/** None of "737-800", "$5 to 300 buyers", "5% to $7 million" and "$310 million or $12 a share" is a range of sums. */
function isRange({ between, lower, joiner, upper }: Partial<Record<string, string>>): boolean {
  const [first, second] = [lower, upper].map((sum) => sum!.replace(/[\d.,\s]/g, "")) as [string, string];
  if (first + second === "" || (/%/.test(first + second) && /\p{Sc}/u.test(first + second))) return false;
  if (between || !joiner) return true;
  return /^to$/i.test(joiner) ? second !== "" : /^or$/i.test(joiner) && second.startsWith(first);
}

/** The sum of some fillers' amounts in the first one's unit. Percentages are of different things, and are not added. */
export function totalOf(fillers: readonly Filler[]): Amount | undefined {
  const [first, ...rest] = fillers.flatMap(({ amount }) => amount ?? []);
  if (!first || rest.length === 0 || first.unit === "%") return first;
  const total = rest.reduce((sum, { value, unit }) => (unit === first.unit ? sum + value : sum), first.value);
  return { value: Number(total.toPrecision(15)), unit: first.unit };
}
