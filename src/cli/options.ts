import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import { COMPILER_FLAGS } from "../host/compiler-flags.js";
import { Parser } from "../host/parser.js";
import { DEVICE_CHOICES, type DeviceChoice } from "../runtime/device.js";
import { warn } from "./output.js";

/** Reads a flag's value as a number from `min` to `max`. */
export function numberFrom(
  kind: "whole number" | "number",
  min: number,
  max = Number.POSITIVE_INFINITY,
): (value: string) => number {
  return (value) => {
    const number = value.trim() === "" ? Number.NaN : Number(value);
    const isOfKind = kind === "number" ? Number.isFinite(number) : Number.isSafeInteger(number);
    if (isOfKind && number >= min && number <= max) return number;
    throw new InvalidArgumentError(
      `Expected a ${kind} from ${min}${Number.isFinite(max) ? ` to ${max}` : " up"}.`,
    );
  };
}

export function encodingOption(): Option {
  return new Option("--encoding <name>", "the encoding of the files read, such as windows-1252").default(
    "utf-8",
  );
}

export function deviceOption(description: string): Option {
  return new Option("--device <name>", description).choices(DEVICE_CHOICES);
}

export interface ParserFlags {
  model?: string;
  workers?: number;
  device?: DeviceChoice;
  decoder?: string;
}

/** Adds the flags of every command that loads a parser. */
export function withParserFlags(command: Command): Command {
  return command
    .option("--model <folder>", "a bundle (default: the one that comes with framespan)")
    .addOption(deviceOption("where the networks run (default: a GPU if there is a fast one)"))
    .option(
      "--decoder <name>",
      "joint, ad3, beam, viterbi, or the path of your own module (default: joint, unless the bundle names another)",
    )
    .option(
      "--workers <count>",
      "the most worker processes (default: one for each core, or two for a GPU)",
      numberFrom("whole number", 1),
    );
}

/** Loads a parser for as long as `use` runs. */
export async function withParser<T>(
  { model, workers, device, decoder }: ParserFlags,
  use: (parser: Parser) => Promise<T>,
  expectedBytes = 0,
): Promise<T> {
  // The library leaves its caller's process as it is, but the command's process is ours.
  for (const flag of COMPILER_FLAGS) setFlagsFromString(flag);
  const parser = await Parser.loadFor(expectedBytes, { model, workers, device, decoder, onWarning: warn });
  try {
    return await use(parser);
  } finally {
    await parser.close();
  }
}
