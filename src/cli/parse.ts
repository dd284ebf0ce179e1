import { Command, Option } from "commander";
import { FramespanError } from "../errors.js";
import { fromCodePoints } from "../formats/code-points.js";
import { readRecords } from "../formats/read-records.js";
import { jsonLinesWriter, prettyWriter } from "../formats/write-results.js";
import type { Input } from "../parser/input.js";
import { MAX_ALTERNATIVES } from "../parser/options.js";
import { fileSource, STANDARD_INPUT } from "../text/read-text.js";
import { type InputFlags, readOptionsOf, withInputFlags } from "./input-flags.js";
import { numberFrom, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn, write } from "./output.js";

interface Flags extends ParserFlags, InputFlags {
  input?: string;
  format: "pretty" | "jsonl";
  minConfidence: number;
  alternatives: number;
  offsets: "utf16" | "codepoints";
}

export function parseCommand(): Command {
  const command = new Command("parse")
    .description("find the frames of a text and who plays each role")
    .argument("[text]", "the text, in quotes (default: --input, or standard input)")
    .option("-i, --input <file>", "a plain text, JSON Lines, CSV or TSV file; - is standard input")
    .addOption(
      new Option("-f, --format <format>", "how to write the results")
        .choices(["pretty", "jsonl"])
        .default("pretty"),
    )
    .option(
      "--min-confidence <share>",
      "leave out frames and arguments below this, from 0 to 1",
      numberFrom("number", 0, 1),
      0,
    )
    .option(
      "--alternatives <count>",
      "also give the next-best frames of each target",
      numberFrom("whole number", 0, MAX_ALTERNATIVES),
      0,
    )
    .addOption(
      new Option("--offsets <unit>", "what offsets count, in and out")
        .choices(["utf16", "codepoints"])
        .default("utf16"),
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
  await withParser(flags, async (parser) => {
    const { sentences, minConfidence, alternatives } = flags;
    const colour = process.stdout.isTTY && process.stdout.hasColors();
    const writer = flags.format === "jsonl" ? jsonLinesWriter(flags.offsets) : prettyWriter(colour);
    const inputs = text === undefined ? records(flags) : [text];
    for await (const part of parser.parseInParts(inputs, { sentences, minConfidence, alternatives })) {
      if ("error" in part) {
        warn(`error: Record ${part.id}: ${part.error.message}`);
        process.exitCode = 1;
      }
      await write(writer(part));
    }
  });
}

async function* records({ input = "-", offsets, ...flags }: Flags): AsyncGenerator<Input> {
  const source = input === "-" ? STANDARD_INPUT : fileSource(input);
  for await (const record of readRecords(source, readOptionsOf(flags))) {
    yield offsets === "codepoints" ? fromCodePoints(record) : record;
  }
}
