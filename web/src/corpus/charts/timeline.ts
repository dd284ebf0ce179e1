// The API names periods as `2020s`, `2024`, `2024-Q1`, `2024-03` or `2024-03-05`. Here they are numbered, to find those between two.

const DAY_MS = 86_400_000;

/** A longer run of periods with no documents is drawn as one column. */
const LONGEST_GAP = 24;

/** With more columns than this, every run is. */
const MOST_COLUMNS = 600;

const yearOf = (name: string) => Number(name.slice(0, 4));
const padded = (number: number, length: number) => String(Math.floor(number)).padStart(length, "0");

const CALENDARS = {
  DECADE: { numberOf: (name) => yearOf(name) / 10, nameOf: (at) => `${padded(10 * at, 4)}s` },
  YEAR: { numberOf: yearOf, nameOf: (at) => padded(at, 4) },
  QUARTER: {
    numberOf: (name) => 4 * yearOf(name) + Number(name.slice(6)) - 1,
    nameOf: (at) => `${padded(at / 4, 4)}-Q${(at % 4) + 1}`,
  },
  MONTH: {
    numberOf: (name) => 12 * yearOf(name) + Number(name.slice(5)) - 1,
    nameOf: (at) => `${padded(at / 12, 4)}-${padded((at % 12) + 1, 2)}`,
  },
  DAY: {
    numberOf: (name) => Date.parse(name) / DAY_MS,
    nameOf: (at) => new Date(at * DAY_MS).toISOString().slice(0, 10),
  },
} satisfies Record<string, { numberOf(name: string): number; nameOf(at: number): string }>;

const PERIOD_NAMES = {
  DECADE: /^\d{4}s$/,
  YEAR: /^\d{4}$/,
  QUARTER: /^\d{4}-Q\d$/,
  MONTH: /^\d{4}-\d\d$/,
  DAY: /^\d{4}-\d\d-\d\d$/,
};

export const isPeriodName = (period: keyof typeof CALENDARS, name: string) => PERIOD_NAMES[period].test(name);

/** Some periods in order, with the empty ones between them. A long run of those is one item, such as `2025 to 9998`. */
export function timelineOf(period: keyof typeof CALENDARS, names: string[]): string[] {
  const { numberOf, nameOf } = CALENDARS[period];
  const numbers = names.map(numberOf);
  const gaps = numbers.map((number, at) => (numbers[at + 1] ?? number + 1) - number - 1);
  const columns = gaps.reduce((sum, gap) => sum + 1 + (gap > LONGEST_GAP ? 1 : gap), 0);
  const longest = columns > MOST_COLUMNS ? 1 : LONGEST_GAP;
  return names.flatMap((name, at) => {
    const [first, length] = [numbers[at]! + 1, gaps[at]!];
    if (length > longest) return [name, `${nameOf(first)} to ${nameOf(first + length - 1)}`];
    return [name, ...Array.from({ length }, (_, step) => nameOf(first + step))];
  });
}
