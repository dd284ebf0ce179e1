import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { FramespanError } from "../errors.js";
import { rebuild } from "./rebuild.js";

const command = new Command("npm run tables --")
  .description("rebuild the tables and figures of docs/papers.md from the predictions in experiments/")
  .requiredOption("--framenet <path>", "FrameNet 1.5, as a folder or a zip")
  .requiredOption(
    "--propbank <folder>",
    "PropBank's annotation of the English Web Treebank, with a test.conll",
  )
  .parse();

try {
  for (const [path, content] of await rebuild(command.opts().framenet, command.opts().propbank)) {
    await writeFile(path, content);
    console.log(`Wrote ${path}.`);
  }
} catch (error) {
  if (!(error instanceof FramespanError)) throw error;
  command.error(`error: ${error.message}`);
}
