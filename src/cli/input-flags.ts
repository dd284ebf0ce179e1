import { type Command, InvalidArgumentError, Option } from "commander";
import { DATE_ORDERS, type DateOrder } from "../fields/dates.js";
import { DECIMAL_MARKS, type DecimalMark } from "../fields/numbers.js";
import { INPUT_FORMATS, type InputFormat, type ReadOptions } from "../input/read-records.js";
import { encodingOption } from "./options.js";
import { warn } from "./output.js";

export interface InputFlags {
  inputFormat?: InputFormat;
  encoding: string;
  textField?: string[];
  idField?: string;
  dateField?: string[];
  numberField?: string[];
  stringField?: string[];
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  delimiter?: string;
  sheet?: string;
  skipEmpty?: boolean;
  sentences: "find" | "given";
}

/** Gathers the values of a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Adds the flags of every command that reads users' files. */
export function withInputFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--input-format <format>", "what a record is (default: as the input shows)").choices(
        INPUT_FORMATS,
      ),
    )
    .addOption(encodingOption())
    .option(
      "--text-field <name>",
      "the column or key that holds the text, in any case; repeat it to join several with blank lines (default: text)",
      repeated,
    )
    .option("--id-field <name>", "the column or key that holds the id (default: id, if there is one)")
    .option("--date-field <name>", "a column or key that must hold dates; may be repeated", repeated)
    .option("--number-field <name>", "a column or key that must hold numbers; may be repeated", repeated)
    .addOption(
      new Option("--date-order <order>", "how to read a date such as 01/02/2024").choices(DATE_ORDERS),
    )
    .addOption(
      new Option("--decimal-mark <mark>", "how to read a number such as 1.234").choices(DECIMAL_MARKS),
    )
    .option(
      "--string-field <name>",
      "a column that stays text, whatever it looks like; may be repeated",
      repeated,
    )
    .option(
      "--delimiter <character>",
      "what parts the cells (default: that of a sep= line, or the comma, semicolon, tab or bar in the header)",
      delimiterOf,
    )
    .option(
      "--sheet <name>",
      "a workbook's sheet, by name or number (default: the first with the text's column)",
    )
    .option("--skip-empty", "leave out records with no text, such as rows of totals")
    .addOption(
      new Option("--sentences <mode>", "given: each record, or each line of plain text, is one sentence")
        .choices(["find", "given"])
        .default("find"),
    );
}

export function readOptionsOf(flags: InputFlags): ReadOptions {
  const { encoding, textField, idField, dateOrder, decimalMark, delimiter, sheet, skipEmpty } = flags;
  return {
    format: flags.inputFormat,
    plainFormat: flags.sentences === "given" ? "lines" : "text",
    dateFields: flags.dateField,
    numberFields: flags.numberField,
    stringFields: flags.stringField,
    onNote: (message) => warn(`note: ${message}`),
    ...{ encoding, textField, idField, dateOrder, decimalMark, delimiter, sheet, skipEmpty },
  };
}

function delimiterOf(value: string): string {
  if (value === "tab" || value === "\\t") return "\t";
  if (value.length === 1 && value !== '"') return value;
  throw new InvalidArgumentError('Expected one character, or "tab".');
}
