import { createRequire } from "node:module";
import { Command } from "commander";
import { benchCommand } from "./bench.js";
import { dataCommand } from "./data.js";
import { evalCommand } from "./eval.js";
import { indexCommand } from "./index-command.js";
import { parseCommand } from "./parse.js";
import { queryCommand } from "./query.js";
import { serveCommand } from "./serve.js";
import { storeCommand } from "./store.js";
import { trainCommand } from "./train.js";
import { webCommand } from "./web.js";
import { workerCommand } from "./worker.js";

const COMMANDS = [
  parseCommand,
  serveCommand,
  webCommand,
  indexCommand,
  queryCommand,
  storeCommand,
  workerCommand,
  evalCommand,
  trainCommand,
  dataCommand,
  benchCommand,
];

export function program(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const root = new Command("framespan").description(description).version(version);
  for (const command of COMMANDS.map((make) => make()))
    root.addCommand(command.showHelpAfterError(`Run "framespan ${command.name()} --help" for the options.`));
  hidePasswords(root);
  return root;
}

/** Commander's errors quote arguments, and a misspelt `--queue=…` has Redis's password in it. */
function hidePasswords(command: Command): void {
  command.configureOutput({ outputError: (text, write) => write(text.replace(/:\S*@/g, ":…@")) });
  command.commands.forEach(hidePasswords);
}
