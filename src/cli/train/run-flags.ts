import type { Command } from "commander";
import { numberFrom } from "../options.js";

/** Adds the flags of a system that PyTorch fits. */
export function withRunFlags(command: Command): Command {
  return command
    .option("--work-dir <folder>", "where the examples and the checkpoint are kept (default: <out>.work)")
    .option("--checkpoint-seconds <seconds>", "the time between checkpoints", numberFrom("number", 0), 120);
}
