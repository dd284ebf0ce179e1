import { join } from "node:path";
import { Command, Option } from "commander";
import { parserFiles } from "../publish/parser-files.js";
import { siteFiles } from "../publish/site-files.js";
import { type Files, writeFolder } from "../publish/write-folder.js";
import { warn } from "./output.js";

export function webCommand(): Command {
  const web = new Command("web").description("run the parser in a browser, with no server");
  web
    .command("copy")
    .description("copy the model and all else that framespan/web loads into an app's public folder")
    .argument("[folder]", "the public folder, in which a folder named framespan is made", "public")
    .addOption(modelOption())
    .action(async (folder: string, { model }: { model?: string }) =>
      publish(join(folder, "framespan"), await parserFiles(model)),
    );
  web
    .command("site")
    .description("write the explorer's Parse and Lexicon views as a static site, for any file host")
    .argument("[folder]", "where to write it", "site")
    .addOption(modelOption())
    .action(async (folder: string, { model }: { model?: string }) => {
      await publish(folder, await siteFiles(model));
      warn("Serve it over HTTP. Opened from the disk, it is a blank page.");
    });
  return web;
}

function modelOption(): Option {
  return new Option("--model <folder>", "a bundle (default: the one that comes with framespan)");
}

async function publish(folder: string, files: Files): Promise<void> {
  await writeFolder(folder, files);
  const bytes = [...files.values()].reduce((sum, content) => sum + content.length, 0);
  warn(`Wrote ${Math.round(bytes / 1e6)} MB to ${folder}.`);
}
