#!/usr/bin/env node
import { FramespanError } from "../errors.js";
import { warn } from "./output.js";
import { program } from "./program.js";

// EPIPE means that the reader of our output has gone, as `head` does, which is no failure. The workers end
// with this process.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") warn(`error: The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});
// With `2>&1 | head` a warning may meet the closed pipe first. There is nowhere left to report that.
process.stderr.on("error", () => {});

try {
  await program().parseAsync();
} catch (error) {
  // Our own errors and those of system calls explain themselves. Anything else is a bug, and is rethrown with
  // its stack trace.
  if (!(error instanceof FramespanError || (error instanceof Error && "syscall" in error))) throw error;
  warn(`error: ${error.message}`);
  process.exitCode = 1;
}
