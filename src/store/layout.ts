import { mkdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { FramespanError } from "../errors.js";
import { createWhole, hasCode, namesIn } from "./files.js";

export const STORE_FILE = "framespan-store.json";
export const STORE_FORMAT = "framespan-store";
export const STORE_FORMAT_VERSION = 1;

/** No corpus begins with an underscore, and Spark and pandas pass over what does. */
export const STAGING_FOLDER = "_staging";
export const MANIFEST_FOLDER = "_manifests";
export const LEXICON_FOLDER = "_lexicons";

const CORPUS_NAME = /^[\p{L}\p{N}](?:[\p{L}\p{N}\p{M} ._-]{0,58}[\p{L}\p{N}\p{M}_-])?$/u;

/** The absolute path of a store whose format this release reads. */
export async function findStore(path: string): Promise<string> {
  const folder = resolve(path);
  const content = await readFile(join(folder, STORE_FILE), "utf8").catch((error: unknown) => {
    if (!hasCode(error, "ENOENT") && !hasCode(error, "ENOTDIR")) throw error;
    throw new FramespanError(
      "STORE_MISSING",
      `Expected a store (a folder with a ${STORE_FILE}) at ${path}, but there is none. "framespan index" makes one.`,
    );
  });
  const { format, formatVersion } = parseStored(folder, STORE_FILE, content) ?? {};
  if (format !== STORE_FORMAT || !Number.isInteger(formatVersion))
    throw damaged(folder, `${STORE_FILE} does not name its format`);
  if (formatVersion > STORE_FORMAT_VERSION) {
    throw new FramespanError(
      "STORE_UNSUPPORTED",
      `The store at ${folder} has format version ${formatVersion}, but this framespan reads up to ${STORE_FORMAT_VERSION}. Upgrade framespan.`,
    );
  }
  return folder;
}

/** Makes a store of a folder that is empty or does not exist. Any other must be a store already. */
export async function ensureStore(path: string): Promise<string> {
  await mkdir(path, { recursive: true });
  const names = (await namesIn(path)).filter((name) => !name.startsWith(".") && name !== "lost+found");
  if (names.length === 0) {
    const content = JSON.stringify({ format: STORE_FORMAT, formatVersion: STORE_FORMAT_VERSION });
    await createWhole(join(path, STORE_FILE), `${content}\n`, path);
  } else if (!names.includes(STORE_FILE)) {
    throw new FramespanError(
      "INVALID_OPTION",
      `${path} has other files in it and is not a store. Give --store a new or empty folder.`,
    );
  }
  return findStore(path);
}

export function isCorpusName(name: string): boolean {
  return CORPUS_NAME.test(name) && name !== STORE_FILE;
}

export function corpusFolder(store: string, name: string): string {
  if (isCorpusName(name)) return join(store, name);
  throw new FramespanError(
    "INVALID_OPTION",
    `"${name}" cannot name a corpus. Use up to 60 letters, digits, spaces, dots, hyphens and underscores, and begin with a letter or a digit.`,
  );
}

export function parseStored(folder: string, name: string, content: string) {
  try {
    return JSON.parse(content);
  } catch {
    throw damaged(folder, `${name} is not JSON`);
  }
}

export function damaged(folder: string, cause: string): FramespanError {
  return new FramespanError("STORE_DAMAGED", `The store's folder ${folder} is damaged: ${cause}.`);
}
