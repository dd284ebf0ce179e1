#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { FramespanError } from "../errors.js";
import { benchCommand } from "./bench.js";
import { dataCommand } from "./data.js";
import { evalCommand } from "./eval.js";
import { warn } from "./output.js";
import { parseCommand } from "./parse.js";
import { serveCommand } from "./serve.js";
import { trainCommand } from "./train.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("framespan").description(description).version(version);
for (const command of [
  parseCommand(),
  serveCommand(),
  evalCommand(),
  trainCommand(),
  benchCommand(),
  dataCommand(),
]) {
  program.addCommand(command.showHelpAfterError(`Run "framespan ${command.name()} --help" for the options.`));
}

// The reader of our output has gone, as `head` does. The workers end with this process.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") warn(`error: The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  // A system call's message names its cause and its file. Anything else is a fault of ours, and keeps its trace.
  if (!(error instanceof FramespanError || (error instanceof Error && "syscall" in error))) throw error;
  warn(`error: ${error.message}`);
  process.exitCode = 1;
}
