import { packaged, parserFiles } from "./parser-files.js";
import { type Files, readFolder } from "./write-folder.js";

/** The explorer as a static site, with the parser's files in its folder `framespan`. */
export async function siteFiles(model: string | undefined): Promise<Files> {
  const files = await readFolder(packaged("dist/web-site"));
  for (const [path, content] of await parserFiles(model)) files.set(`framespan/${path}`, content);
  return files;
}
