import type { Sighting } from "./conventions.js";
import { DECIMAL_MARKS, type DecimalMark, endingOf, readNumber } from "./numbers.js";

/**
 * Finds two values that a column keeps apart and that are one number, as the versions `1.10` and `1.1` are.
 * One of them must be longer than the number's shortest spelling. Only those are remembered, so most columns
 * take no memory, and a second pass looks for their twins.
 */
export class Spellings {
  readonly #unusual = { point: new Map<number, string>(), comma: new Map<number, string>() };
  readonly #twins: Partial<Record<DecimalMark, { sighting: Sighting; other: string }>> = {};

  add({ text }: Sighting): void {
    if (!/[.,e]/i.test(text)) return;
    for (const mark of DECIMAL_MARKS) {
      const number = readNumber(text, mark);
      if (number !== undefined && endingOf(text, mark) !== endingOf(String(number), "point"))
        this.#unusual[mark].set(number, text);
    }
  }

  hasUnusual(mark: DecimalMark): boolean {
    return this.#unusual[mark].size > 0;
  }

  /** Takes each value again, once all have been added. */
  compare(sighting: Sighting): void {
    for (const mark of DECIMAL_MARKS) {
      const other = this.#unusual[mark].get(readNumber(sighting.text, mark) ?? Number.NaN);
      if (other !== undefined && endingOf(other, mark) !== endingOf(sighting.text, mark))
        this.#twins[mark] ??= { sighting, other };
    }
  }

  /** The first value that has another spelling in the column, and that spelling. */
  twins(mark: DecimalMark): { sighting: Sighting; other: string } | undefined {
    return this.#twins[mark];
  }
}
