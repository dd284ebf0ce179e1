import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, sep } from "node:path";
import { FramespanError } from "../errors.js";

/** The contents of files by their paths within a folder, with forward slashes. */
export type Files = Map<string, Uint8Array>;

/** Lists the files that were written, one on each line. */
const LIST_FILE = "framespan-files.txt";

/**
 * Writes files into a folder, in place of those that an earlier call wrote there. Any other file is the user's,
 * and is neither removed nor overwritten.
 */
export async function writeFolder(folder: string, files: Files): Promise<void> {
  const list = join(folder, LIST_FILE);
  const earlier = existsSync(list) ? (await readFile(list, "utf8")).split(/\r?\n/).filter(isWithin) : [];
  const foreign = [...files.keys()].find((path) => !earlier.includes(path) && existsSync(join(folder, path)));
  if (foreign) {
    throw new FramespanError(
      "INVALID_OPTION",
      `${join(folder, foreign)} would be overwritten, and this command did not write it. Choose another folder, or remove the file.`,
    );
  }
  const writeList = (paths: Iterable<string>) => writeFile(list, `${[...new Set(paths)].join("\n")}\n`);
  await mkdir(folder, { recursive: true });
  // The list comes first, so that a run that is interrupted can be run again.
  await writeList([...earlier, ...files.keys()]);
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  for (const path of earlier) if (!files.has(path)) await rm(join(folder, path), { force: true });
  await writeList(files.keys());
}

function isWithin(path: string): boolean {
  return path !== "" && !isAbsolute(path) && !path.split(/[\\/]/).includes("..");
}

/** Every file in a folder and below it. */
export async function readFolder(folder: string): Promise<Files> {
  const files: Files = new Map();
  for (const name of await readdir(folder, { recursive: true })) {
    const path = join(folder, name);
    if ((await stat(path)).isFile()) files.set(name.replaceAll(sep, "/"), await readFile(path));
  }
  return files;
}
