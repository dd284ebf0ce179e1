import { existsSync, type Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { Command, Option } from "commander";
import { FramespanError } from "../errors.js";
import { fileSource, type Source, STANDARD_INPUT } from "../files/read-text.js";
import type { Parser } from "../host/parser.js";
import { fromCodePoints } from "../input/from-code-points.js";
import { givesSentences, isJson } from "../input/input-format.js";
import { openRecords } from "../input/read-records.js";
import { OUTPUTS, type OutputFormat } from "../output/formats.js";
import { CSV_TABLE_NAMES, type OutputOptions } from "../output/output.js";
import type { Input } from "../parser/input.js";
import { MAX_ALTERNATIVES } from "../parser/options.js";
import { OFFSET_UNITS, type OffsetUnit } from "../text/code-points.js";
import { closeAtExit } from "./close-at-exit.js";
import { type InputFlags, readOptionsOf, repeated, withInputFlags } from "./input-flags.js";
import { numberFrom, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { writeParts } from "./write-parts.js";

interface Flags extends ParserFlags, InputFlags {
  input?: string;
  format: OutputFormat;
  column?: string[];
  table?: OutputOptions["table"];
  minConfidence: number;
  alternatives: number;
  entities: boolean;
  offsets: OffsetUnit;
}

export function parseCommand(): Command {
  const command = new Command("parse")
    .description("find the frames of a text and who plays each role")
    .argument("[text]", "the text, in quotes (default: --input, or standard input)")
    .option("-i, --input <file>", "a text, document or table, or a folder of them; - is standard input")
    .addOption(
      new Option("-f, --format <format>", "how to write the results")
        .choices(Object.keys(OUTPUTS))
        .default("pretty"),
    )
    .addOption(
      new Option("--table <name>", "what the rows of CSV stand for (default: frames)").choices(
        CSV_TABLE_NAMES,
      ),
    )
    .option(
      "--column <name>",
      "a key of the metadata that gets its own column in CSV; may be repeated",
      repeated,
    )
    .option(
      "--min-confidence <share>",
      "leave out frames and arguments below this, from 0 to 1; a given target always stays",
      numberFrom("number", 0, 1),
      0,
    )
    .option(
      "--alternatives <count>",
      `also give up to this many next-best frames of each target, at most ${MAX_ALTERNATIVES}`,
      numberFrom("whole number", 0, MAX_ALTERNATIVES),
      0,
    )
    .option("--no-entities", "read each sentence alone, and find no fillers or entities")
    .addOption(
      new Option("--offsets <unit>", "what offsets count, in and out").choices(OFFSET_UNITS).default("utf16"),
    );
  return withParserFlags(withInputFlags(command)).action(parse);
}

async function parse(text: string | undefined, flags: Flags): Promise<void> {
  if (text !== undefined && flags.input !== undefined) {
    throw new FramespanError("INVALID_OPTION", "Give a text or --input, not both.");
  }
  if (text === undefined && flags.input === undefined && process.stdin.isTTY) {
    throw new FramespanError(
      "INVALID_OPTION",
      'Give a text, as in: framespan parse "Mia bought a bike.", or a file with --input.',
    );
  }
  if (text !== undefined && flags.inputFormat === undefined && namesFile(text))
    throw new FramespanError("INVALID_OPTION", `To parse what is in ${text}, give it with --input.`);
  checkFormatFlags(flags);
  // The CPU has parsed a text that fits on a command line before a GPU has started.
  const device = flags.device ?? (text === undefined ? undefined : "cpu");
  // A path that cannot be looked at gets its error when it is read.
  const file = flags.input === undefined ? undefined : await stat(flags.input).catch(() => undefined);
  const parseAll = async (parser: Parser): Promise<void> => {
    closeAtExit(parser);
    const { inputs, sentences } = await (text === undefined
      ? openInput(flags, file)
      : givenText(text, flags));
    const { minConfidence, alternatives, entities, offsets, table, column: columns = [] } = flags;
    const colour = process.stdout.isTTY && process.stdout.hasColors();
    const options = { offsets, sentences, columns, table, colour, hasAlternatives: alternatives > 0 };
    const parts = parser.parseInParts(inputs, { sentences, minConfidence, alternatives, entities });
    await writeParts(parts, await OUTPUTS[flags.format](options), columns);
  };
  await withParser({ ...flags, device }, parseAll, file?.size);
}

/** A plain word is a text, even where a file has that name. */
function namesFile(text: string): boolean {
  return /\w\.\w+$|\w[/\\]/.test(text) && existsSync(text);
}

function checkFormatFlags({ format, column, table, alternatives, entities }: Flags): void {
  if (column && format !== "csv") throw new FramespanError("INVALID_OPTION", "--column is for --format csv.");
  if (table && format !== "csv") throw new FramespanError("INVALID_OPTION", "--table is for --format csv.");
  if (table === "entities" && !entities)
    throw new FramespanError("INVALID_OPTION", "--table entities would be empty with --no-entities.");
  if (alternatives > 0 && (format === "semafor" || format === "conll09"))
    throw new FramespanError("INVALID_OPTION", `--format ${format} has no place for --alternatives.`);
}

interface OpenInput {
  inputs: Iterable<Input> | AsyncIterable<Input>;
  sentences: Flags["sentences"];
}

async function openInput({ input = "-", ...flags }: Flags, file: Stats | undefined): Promise<OpenInput> {
  if (input === "-") return open(STANDARD_INPUT, flags);
  if (!file?.isDirectory()) return open(fileSource(input), flags);
  const { readFolder } = await import("./read-folder.js");
  return {
    inputs: readFolder(input, readOptionsOf(flags), flags.offsets === "codepoints"),
    sentences: flags.inputFormat && givesSentences(flags.inputFormat) ? "given" : flags.sentences,
  };
}

/** Opens a text given as an argument. It is one record, unless `--input-format` says otherwise. */
function givenText(text: string, flags: Flags): OpenInput | Promise<OpenInput> {
  if (flags.inputFormat === undefined) return { inputs: [text], sentences: flags.sentences };
  return open(
    { name: "text", open: () => Readable.from([Buffer.from(text)]) },
    { ...flags, encoding: "utf-8" },
  );
}

async function open(source: Source, flags: Flags): Promise<OpenInput> {
  const { format, records } = await openRecords(source, readOptionsOf(flags));
  async function* inCodeUnits(): AsyncGenerator<Input> {
    for await (const record of records) yield fromCodePoints(record);
  }
  return {
    // Only JSON records bring offsets of their own, so only those may need converting from code points.
    inputs: isJson(format) && flags.offsets === "codepoints" ? inCodeUnits() : records,
    sentences: givesSentences(format) ? "given" : flags.sentences,
  };
}
