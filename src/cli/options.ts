import { type Command, InvalidArgumentError, Option } from "commander";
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
    .addOption(
      new Option("--device <name>", "where the networks run (default: a GPU if one can be used)").choices(
        DEVICE_CHOICES,
      ),
    )
    .option(
      "--decoder <name>",
      "joint, ad3, beam, viterbi, or the path of your own module (default: joint, unless the bundle names another)",
    )
    .option(
      "--workers <count>",
      "the most worker processes (default: one for each core)",
      numberFrom("whole number", 1),
    );
}

/** Loads a parser for as long as `use` runs. */
export async function withParser<T>(
  { model, workers, device, decoder }: ParserFlags,
  use: (parser: Parser) => Promise<T>,
): Promise<T> {
  const parser = await Parser.load({ model, workers, device, decoder, onWarning: warn });
  try {
    return await use(parser);
  } finally {
    await parser.close();
  }
}
