import { FramespanError } from "../../errors.js";
import { type FieldOptions, findField, quoted, textFieldsOf } from "../../fields/options.js";
import { type Cell, textOf } from "./table.js";

/** How far down a file its header is looked for. */
export const HEADER_LINES = 100;

/** How many columns a message names. */
const MAX_NAMED = 50;

/** One reading of a row near the top of a file. A line of text has one for each delimiter that it may have. */
export interface Candidate {
  names: string[];
  /** Its line in a text, or its number in a sheet. */
  line: number;
  delimiter?: string;
}

export function namesOf(cells: readonly Cell[]): string[] {
  return cells.map((cell) => textOf(cell).replace(/\s+/g, " ").trim());
}

/**
 * Finds a table's header: the first row that names the text's column. Rows above it are taken as titles, and
 * must have fewer filled cells.
 *
 * @param rows The readings of each row that is not empty, from the top. Those under the header are not asked for.
 */
export function findHeader<Reading extends Candidate>(
  rows: Iterable<readonly Reading[]>,
  source: string,
  options: FieldOptions,
): Reading {
  const textField = textFieldsOf(options)[0]!;
  const titles: Reading[] = [];
  for (const readings of rows) {
    const [header] = readings
      .filter(({ names }) => findField(names, textField) !== undefined)
      .sort((left, right) => right.names.length - left.names.length);
    if (!header) {
      titles.push(...readings);
      continue;
    }
    const fuller = titles.find(
      (row) => row.delimiter === header.delimiter && fullness(row) >= fullness(header),
    );
    if (fuller) throw missingColumn(source, textField, "--text-field", fuller.names);
    if (titles.length > 0) {
      const unit = header.delimiter ? "line" : "row";
      options.onNote?.(
        `${source} has its header on ${unit} ${header.line}. The ${unit}s above it are passed over.`,
      );
    }
    return header;
  }
  const likeliest = titles.find(({ names }) => names.filter((name) => name !== "").length > 1) ?? titles[0];
  throw missingColumn(source, textField, "--text-field", likeliest?.names ?? []);
}

export function missingColumn(
  source: string,
  name: string,
  flag: string,
  names: readonly string[],
): FramespanError {
  const filled = names.filter((each) => each !== "");
  const found =
    filled.slice(0, MAX_NAMED).map(quoted).join(", ") + (filled.length > MAX_NAMED ? " and more" : "");
  return new FramespanError(
    "INVALID_INPUT",
    `${source} has no column "${name}". Its header seems to be: ${found}. Name one of those with ${flag}.`,
  );
}

/**
 * How many cells of a row are filled. The first always counts, since pandas and R leave the name of their
 * index empty.
 */
function fullness({ names }: Candidate): number {
  return names.filter((name, at) => name !== "" || at === 0).length;
}
