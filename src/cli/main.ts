#!/usr/bin/env node
import { FramespanError } from "../errors.js";
import { warn } from "./output.js";
import { program } from "./program.js";

// The reader of our output has gone, as `head` does. The workers end with this process.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") warn(`error: The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});
// With `2>&1 | head` a warning may meet the closed pipe first. There is nowhere left to report that.
process.stderr.on("error", () => {});

try {
  await program().parseAsync();
} catch (error) {
  // A system call's message names its cause and its file. Anything else is a fault of ours, and keeps its trace.
  if (!(error instanceof FramespanError || (error instanceof Error && "syscall" in error))) throw error;
  warn(`error: ${error.message}`);
  process.exitCode = 1;
}
