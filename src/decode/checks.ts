import { LIMITS } from "./limits.js";

export function isIndex(value: number, count: number): boolean {
  return (value | 0) === value && value >= 0 && value < count;
}

export function badInteger(name: string, value: unknown, least: number, most: number): RangeError {
  return new RangeError(
    `Expected ${name} to be a whole number from ${least} to ${most}, but got ${show(value)}.`,
  );
}

export function checkInteger(name: string, value: number, least: number, most: number): void {
  if ((value | 0) !== value || value < least || value > most) throw badInteger(name, value, least, most);
}

export function badSize(what: string, size: number, limit: number): RangeError {
  return new RangeError(`Expected at most ${limit} ${what}, but got ${size}.`);
}

export function checkSize(what: string, size: number, limit: number): void {
  if (size > limit) throw badSize(what, size, limit);
}

export function badList(name: string, value: unknown): TypeError {
  return new TypeError(`Expected ${name} to be an array, but got ${show(value)}.`);
}

export function checkList(name: string, list: ArrayLike<unknown>): void {
  if (typeof list?.length !== "number") throw badList(name, list);
}

/** Checks that a flat array holds a table of `rows` by `columns` numbers. */
export function checkShape(name: string, table: ArrayLike<number>, rows: number, columns: number): void {
  if (table?.length === rows * columns) {
    if (!ArrayBuffer.isView(table)) checkNumbers(name, table);
    return;
  }
  checkList(name, table);
  const shape = rows === 1 ? "" : ` (${rows} rows of ${columns})`;
  throw new RangeError(`Expected ${name} to hold ${rows * columns} scores${shape}, but got ${table.length}.`);
}

/**
 * Refuses anything but numbers. JSON turns -Infinity into null, which a copy into a typed array would
 * silently read as 0.
 */
function checkNumbers(name: string, table: ArrayLike<number>): void {
  for (let index = 0; index < table.length; index++)
    if (typeof table[index] !== "number") throw badTableScore(name, table, index);
}

const OPTIONS_OF = {
  decode: ["decoder", "budget"],
  solveGraph: ["budget"],
  beamSearch: ["width", "k"],
  factorGraph: ["prune"],
};

const OPTION_NAMES = Object.values(OPTIONS_OF).flat();

/** Refuses an option that no method has. Those of other methods pass, so that one object may serve several. */
export function checkOptions(options: object, method: keyof typeof OPTIONS_OF): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`Expected the options to be an object, but got ${show(options)}.`);
  for (const name in options)
    if (!OPTION_NAMES.includes(name))
      throw new TypeError(
        `Expected an option among ${OPTIONS_OF[method].join(", ")}, but got ${show(name)}.`,
      );
}

export function badTableScore(name: string, table: ArrayLike<number>, index: number): RangeError {
  return new RangeError(
    `Expected ${name}[${index}] to be -Infinity or a number up to ${LIMITS.tableScore}, but got ${show(table[index])}.`,
  );
}

export function isGraphScore(score: number): boolean {
  return typeof score === "number" && Math.abs(score) <= LIMITS.graphScore;
}

export function badGraphScore(name: string, score: unknown): RangeError {
  const limit = LIMITS.graphScore.toExponential();
  return new RangeError(
    `Expected ${name} to be a number from -${limit} to ${limit}, but got ${show(score)}.`,
  );
}

export function show(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
