import { FramespanError } from "../errors.js";
import { ConventionFinder, type Sighting } from "./conventions.js";
import { DATE_ORDERS, type DateOrder, readDate, readDateNumber } from "./dates.js";
import { DECIMAL_MARKS, type DecimalMark, readNumber } from "./numbers.js";
import { type FieldOptions, isNamedIn, quoted } from "./options.js";
import { Spellings } from "./spellings.js";

/**
 * Converts a cell to its column's type, or to undefined if it has no value. It throws if a column declared as
 * dates or numbers has something else.
 */
export type CellReader = (cell: string | number) => string | number | boolean | undefined;

type TextReader = (text: string) => ReturnType<CellReader>;

/**
 * What R, pandas, databases and spreadsheets write for a missing value. In a column of text these are kept,
 * since NA may be Namibia.
 */
const MISSING = /^(|#?n\/?a|#(div\/0|value|ref|num|null)!|#name\?|nan|nat|null|none|\\N|[-–—])$/i;

const BOOLEAN = /^(true|false)$/i;

const AMOUNT = /^-?(\p{Sc} ?-?\d[\d.,]*|\d[\d.,]* ?[%\p{Sc}])$/u;

/** Looks at all the values of a column, to decide on one type for them. */
export class Column {
  readonly #declared: "date" | "number" | "text" | undefined;
  readonly #dates: ConventionFinder<DateOrder, string>;
  readonly #numbers: ConventionFinder<DecimalMark, number>;
  readonly #spellings = new Spellings();
  #count = 0;
  #booleans = 0;
  #amounts = 0;
  /** How many cells the file itself holds as numbers. */
  #stored = 0;
  /** The first declared date that is written as a number. */
  #dateNumber: Sighting | undefined;

  constructor(
    private readonly name: string,
    private readonly options: FieldOptions,
  ) {
    const { dateFields, numberFields, stringFields, dateOrder, decimalMark } = options;
    const named = { date: dateFields, number: numberFields, text: stringFields };
    this.#declared = (["date", "number", "text"] as const).find((type) => isNamedIn(named[type], name));
    this.#dates = new ConventionFinder(dateOrder ? [dateOrder] : DATE_ORDERS, (text, order) =>
      this.#declared === "date"
        ? (readDate(text, order, true) ?? readDateNumber(text))
        : readDate(text, order),
    );
    this.#numbers = new ConventionFinder(decimalMark ? [decimalMark] : DECIMAL_MARKS, (text, mark) =>
      readNumber(text, mark, this.#declared === "number"),
    );
  }

  /** @param isStoredNumber Whether the file holds it as a number, so that no decimal mark is in question. */
  add(sighting: Sighting, isStoredNumber = false): void {
    if (MISSING.test(sighting.text)) return;
    this.#count++;
    if (BOOLEAN.test(sighting.text)) this.#booleans++;
    if (AMOUNT.test(sighting.text)) this.#amounts++;
    if (this.#declared === "date" && readDateNumber(sighting.text)) this.#dateNumber ??= sighting;
    this.#dates.add(sighting);
    if (isStoredNumber) this.#stored++;
    else this.#numbers.add(sighting);
    if (!isStoredNumber && !this.#declared && !this.#numbers.misfit) this.#spellings.add(sighting);
  }

  /** Whether typing could merge two of its values. If so, give them all again to `compare`. */
  get needsSecondPass(): boolean {
    const { left, misfit } = this.#numbers;
    return !misfit && left.some((mark) => this.#spellings.hasUnusual(mark));
  }

  compare(sighting: Sighting): void {
    this.#spellings.compare(sighting);
  }

  /** The decimal mark, if this column of numbers proves it. */
  get provenMark(): DecimalMark | undefined {
    const { left, misfit } = this.#numbers;
    return left.length === 1 && !misfit ? left[0] : undefined;
  }

  /** The type that all its values look like, if there is one. */
  get likelyType(): "number" | "date" | undefined {
    if (this.#count === 0) return undefined;
    return this.#numbers.misfit ? (this.#dates.misfit ? undefined : "date") : "number";
  }

  /**
   * The reader for this column's cells, once all have been added.
   *
   * @param usualMark The decimal mark of the file's other columns, for numbers that could be read either way.
   */
  reader(usualMark?: DecimalMark): CellReader {
    const mark = this.#numbers.settled ?? this.#numbers.left.find((each) => each === usualMark);
    const read = this.#declared === "date" ? this.#declaredDates() : this.#undated(mark);
    const holdsNumbers = this.#declared ? this.#declared === "number" : this.likelyType === "number";
    return (cell) => {
      const text = String(cell);
      if (!read) return text || undefined;
      if (typeof cell === "number" && holdsNumbers) return cell;
      return MISSING.test(text) ? undefined : read(text);
    };
  }

  #undated(mark: DecimalMark | undefined): TextReader | undefined {
    if (this.#declared === "number") return this.#declaredNumbers(mark);
    return this.#declared === "text" || this.#count === 0 ? undefined : this.#inferred(mark);
  }

  #declaredDates(): TextReader {
    const { settled: order, count, misfit } = this.#dates;
    const noDate = (text: string): string =>
      `${quoted(text)} in "${this.name}" is not a date${this.options.dateOrder ? ` in the order ${order}` : ""}. Write it as 2024-03-05.`;
    if (!order) throw new FramespanError("INVALID_INPUT", this.#orderProblem());
    if (count === 0 && misfit)
      throw new FramespanError("INVALID_INPUT", `${misfit.place}: ${noDate(misfit.text)}`);
    if (this.#dateNumber) {
      const { text } = this.#dateNumber;
      this.options.onNote?.(
        `${this.#cite(this.#dateNumber)} is taken for a program's number of a date, and read as ${readDateNumber(text)}.`,
      );
    }
    return (text) => {
      const date = this.#dates.read(text, order);
      if (!date) throw new FramespanError("INVALID_INPUT", noDate(text));
      return date;
    };
  }

  #declaredNumbers(mark: DecimalMark | undefined): TextReader {
    if (!mark) throw new FramespanError("INVALID_INPUT", this.#markProblem());
    return (text) => {
      const number = this.#numbers.read(text, mark);
      if (number !== undefined) return number;
      throw new FramespanError("INVALID_INPUT", `${quoted(text)} in "${this.name}" is not a number.`);
    };
  }

  #inferred(mark: DecimalMark | undefined): TextReader | undefined {
    const [numbers, dates] = [this.#numbers, this.#dates];
    const keepAsText = (why: string): undefined =>
      void this.options.onNote?.(`${why} The column is kept as text.`);
    if (this.#booleans === this.#count)
      return (text) => (BOOLEAN.test(text) ? text.toLowerCase() === "true" : undefined);
    if (!numbers.misfit) {
      if (!mark) return keepAsText(this.#markProblem());
      const twins = this.#spellings.twins(mark);
      if (!twins) return (text) => readNumber(text, mark);
      return keepAsText(
        `${this.#cite(twins.sighting)} would be the same number as ${quoted(twins.other)}. If it is, give --number-field.`,
      );
    }
    if (!dates.misfit) {
      const order = dates.settled;
      return order ? (text) => dates.read(text, order) : keepAsText(this.#orderProblem());
    }
    if (numbers.count + this.#stored + this.#amounts > this.#count / 2)
      return keepAsText(`${this.#cite(numbers.misfit)} is not a number.`);
    return dates.count > this.#count / 2
      ? keepAsText(`${this.#cite(dates.misfit)} is not a date.`)
      : undefined;
  }

  #markProblem(): string {
    return `${this.#cite(this.#numbers.dispute!)} leaves the decimal mark in doubt. Give --decimal-mark point or --decimal-mark comma.`;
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

  #cite({ place, text }: Sighting): string {
    return `${place}: ${quoted(text)} in "${this.name}"`;
  }
}
