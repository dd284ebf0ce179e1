import { FramespanError } from "../errors.js";
import { ConventionFinder, type Sighting } from "./conventions.js";
import { DATE_ORDERS, type DateOrder, readDate } from "./dates.js";
import { DECIMAL_MARKS, type DecimalMark, readNumber } from "./numbers.js";
import { type FieldOptions, isNamedIn, quoted } from "./options.js";

/**
 * Converts a cell to its column's type, or to undefined if it has no value. It throws if a column declared as
 * dates has something else.
 */
export type CellReader = (text: string) => string | number | boolean | undefined;

/**
 * What R, pandas, databases and spreadsheets write for a missing value. In a column of text these are kept,
 * since NA may be Namibia.
 */
const MISSING = /^(|#?n\/?a|#(div\/0|value|ref|num|null)!|#name\?|nan|nat|null|none|\\N|[-–—])$/i;

const BOOLEAN = /^(true|false)$/i;

/** Looks at all the values of a column, to decide on one type for them. */
export class Column {
  readonly #isDate: boolean;
  readonly #dates: ConventionFinder<DateOrder, string>;
  readonly #numbers: ConventionFinder<DecimalMark, number>;
  #count = 0;
  #booleans = 0;

  constructor(
    private readonly name: string,
    private readonly source: string,
    private readonly options: FieldOptions,
  ) {
    const { dateFields, dateOrder, decimalMark } = options;
    this.#isDate = isNamedIn(dateFields, name);
    this.#dates = new ConventionFinder(dateOrder ? [dateOrder] : DATE_ORDERS, (text, order) =>
      readDate(text, order, this.#isDate),
    );
    this.#numbers = new ConventionFinder(decimalMark ? [decimalMark] : DECIMAL_MARKS, readNumber);
  }

  add(sighting: Sighting): void {
    if (MISSING.test(sighting.text)) return;
    this.#count++;
    if (BOOLEAN.test(sighting.text)) this.#booleans++;
    this.#dates.add(sighting);
    this.#numbers.add(sighting);
  }

  /** The decimal mark, if this column of numbers proves it. */
  get provenMark(): DecimalMark | undefined {
    const { left, misfit } = this.#numbers;
    return left.length === 1 && !misfit ? left[0] : undefined;
  }

  /**
   * The reader for this column's cells, once all have been added.
   *
   * @param usualMark The decimal mark of the file's other columns, for numbers that could be read either way.
   */
  reader(usualMark?: DecimalMark): CellReader {
    const isText = this.#count === 0 || isNamedIn(this.options.stringFields, this.name);
    const typed = this.#isDate ? this.#declaredDates() : isText ? undefined : this.#inferred(usualMark);
    return (text) => (typed ? (MISSING.test(text) ? undefined : typed(text)) : text || undefined);
  }

  #declaredDates(): CellReader {
    const { settled: order, count, misfit } = this.#dates;
    const noDate = (text: string): string =>
      `${quoted(text)} in "${this.name}" is not a date${this.options.dateOrder ? ` in the order ${order}` : ""}. Write it as 2024-03-05${/^[\d.,]{5,}$/.test(text) ? " (in a spreadsheet, format the column as dates before saving)" : ""}.`;
    if (!order) throw new FramespanError("INVALID_INPUT", this.#orderProblem());
    if (count === 0 && misfit)
      throw new FramespanError("INVALID_INPUT", `${this.#place(misfit)}: ${noDate(misfit.text)}`);
    return (text) => {
      const date = this.#dates.read(text, order);
      if (!date) throw new FramespanError("INVALID_INPUT", noDate(text));
      return date;
    };
  }

  #inferred(usualMark: DecimalMark | undefined): CellReader | undefined {
    const [numbers, dates] = [this.#numbers, this.#dates];
    const keepAsText = (why: string): undefined =>
      void this.options.onNote?.(`${why} The column is kept as text.`);
    if (this.#booleans === this.#count)
      return (text) => (BOOLEAN.test(text) ? text.toLowerCase() === "true" : undefined);
    if (!numbers.misfit) {
      const mark = numbers.settled ?? numbers.left.find((each) => each === usualMark);
      if (mark) return (text) => readNumber(text, mark);
      return keepAsText(
        `${this.#cite(numbers.dispute!)} leaves the decimal mark in doubt. Give --decimal-mark point or --decimal-mark comma.`,
      );
    }
    if (!dates.misfit) {
      const order = dates.settled;
      return order ? (text) => dates.read(text, order) : keepAsText(this.#orderProblem());
    }
    if (numbers.count > this.#count / 2) return keepAsText(`${this.#cite(numbers.misfit)} is not a number.`);
    return dates.count > this.#count / 2
      ? keepAsText(`${this.#cite(dates.misfit)} is not a date.`)
      : undefined;
  }

  #orderProblem(): string {
    const { left, dispute } = this.#dates;
    const flags = (left.length > 0 ? left : DATE_ORDERS.slice(0, 2)).map((order) => `--date-order ${order}`);
    const problem =
      left.length > 0
        ? "does not show which is the day and which the month"
        : "has another order than the dates above it";
    return `${this.#cite(dispute!)} ${problem}. Give ${flags.join(" or ")}.`;
  }

  #cite(sighting: Sighting): string {
    return `${this.#place(sighting)}: ${quoted(sighting.text)} in "${this.name}"`;
  }

  #place({ line }: Sighting): string {
    return line ? `Line ${line} of ${this.source}` : this.source;
  }
}
