import { z } from "zod";
import { FramespanError } from "../errors.js";
import { DEVICE_CHOICES, type DeviceChoice } from "../runtime/device.js";
import { validate } from "../validate.js";

export interface ParserOptions {
  /** The folder of a bundle. By default, the one that comes with framespan. */
  model?: string | undefined;
  /** The most worker processes. By default, one for each core, or two for a GPU. */
  workers?: number | undefined;
  /** By default, and with `auto`, CUDA if it can be used, else WebGPU if it is faster than the CPU, else the CPU. */
  device?: DeviceChoice | undefined;
  /** What chooses frames and arguments together: `joint` (the default, unless the bundle names another), `ad3`, `beam`, `viterbi`, or the path of a module. */
  decoder?: string | undefined;
  /** Called with the reason when the CPU is used in place of a GPU. By default, `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface ParseOptions {
  /** `given` treats each record as one sentence. By default they are found. */
  sentences?: "find" | "given" | undefined;
  /** From 0 to 1. Instances, predicates and arguments below it are left out, but a given target never is. */
  minConfidence?: number | undefined;
  /** Gives each instance up to this many `alternatives`: the next-best frames of its target. At most 9. */
  alternatives?: number | undefined;
  /** False skips the reading across sentences, and so leaves `entities` and every argument's `fillers` empty. */
  entities?: boolean | undefined;
  /** Aborting it drops the work that has not begun, and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export const MAX_ALTERNATIVES = 9;

const parserOptions = z.strictObject({
  model: z.string().optional(),
  workers: z.int().min(1).optional(),
  device: z.enum(DEVICE_CHOICES).optional(),
  decoder: z.string().optional(),
  onWarning: z
    .custom<(message: string) => void>((value) => typeof value === "function", "expected a function")
    .optional(),
});

const parseOptions = z.strictObject({
  sentences: z.enum(["find", "given"]).default("find"),
  minConfidence: z.number().min(0).max(1).default(0),
  alternatives: z.int().min(0).max(MAX_ALTERNATIVES).default(0),
  entities: z.boolean().default(true),
  signal: z.instanceof(AbortSignal).optional(),
});

export type CheckedParseOptions = z.infer<typeof parseOptions>;

export function invalidOption(problem: string): FramespanError {
  return new FramespanError("INVALID_OPTION", `An option is not valid: ${problem}.`);
}

export function checkParserOptions(options: ParserOptions): z.infer<typeof parserOptions> {
  return validate(parserOptions, options, invalidOption);
}

export function checkParseOptions(options: ParseOptions): CheckedParseOptions {
  return validate(parseOptions, options, invalidOption);
}
