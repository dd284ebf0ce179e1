import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { CACHE_FOLDER } from "../../cache-folder.js";

/** What NLTK calls a release: `framenet_v17`. */
export function packageName(version: string): string {
  return `framenet_v${version.replace(".", "")}`;
}

/** Looks for a release where `framespan data fetch` puts it, and then where NLTK does. */
export function findRelease(version: string): string | undefined {
  const { NLTK_DATA = "", APPDATA } = process.env;
  const homes = [homedir(), APPDATA, "/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"];
  const nltk = [...NLTK_DATA.split(delimiter), ...homes.map((home) => home && join(home, "nltk_data"))];
  return [CACHE_FOLDER, ...nltk.flatMap((folder) => (folder ? [join(folder, "corpora")] : []))]
    .map((folder) => join(folder, packageName(version)))
    .flatMap((path) => [path, `${path}.zip`])
    .find((path) => existsSync(path));
}
