// Runs the commands in a page's `console` blocks, and writes what they print in the place of the old output.
//   node scripts/rerun-examples.js PAGE [FOLDER]
// They run in FOLDER, with its `store` as FRAMESPAN_STORE. A command begins with "$ ", and goes on after a backslash.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [page = "", cwd = "."] = process.argv.slice(2);
const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const env = { ...process.env, FRAMESPAN_STORE: "store" };

/** @param {string} command */
function withOutput(command) {
  const line = command.slice(2).replace(/^(npx )?framespan/, `node "${main}"`);
  return `${command}\n${execSync(line, { cwd, env, encoding: "utf8" })}`.replace(/\n+$/, "\n");
}

writeFileSync(
  page,
  readFileSync(page, "utf8").replace(/(?<=^```console\n).*?(?=^```$)/gms, (block) =>
    (block.match(/^\$ (.*\\\n)*.*/gm) ?? []).map(withOutput).join(""),
  ),
);
