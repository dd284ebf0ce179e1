// The file that marks a folder as a store, and names the latest format that any of its corpora has.
import { mkdir, readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { FramespanError } from "../errors.js";
import { createWhole, isAbsent, namesIn, parseJson, replaceWhole } from "./files.js";
import { STORE_FILE } from "./layout.js";
import { corpusNames } from "./manifest.js";
import { FORMAT_VERSION } from "./tables.js";

const STORE_FORMAT = "framespan-store";

const storeFileSchema = z.object({ format: z.literal(STORE_FORMAT), formatVersion: z.int() });

const CONTENT = `${JSON.stringify({ format: STORE_FORMAT, formatVersion: FORMAT_VERSION })}\n`;

/** The absolute path of a store whose format this release reads. */
export async function findStore(path: string): Promise<string> {
  await formatVersionOf(path);
  return resolve(path);
}

export async function findStoreOrEmptyFolder(path: string): Promise<string> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  return isFolder && (await visibleNamesIn(path)).length === 0 ? resolve(path) : findStore(path);
}

/** A folder's names, less those that a system puts into an empty one. */
async function visibleNamesIn(path: string): Promise<string[]> {
  return (await namesIn(path)).filter((name) => !name.startsWith(".") && name !== "lost+found");
}

/** Makes a store of a folder that is empty or does not exist. Any other must be a store already. */
export async function ensureStore(path: string): Promise<string> {
  await mkdir(path, { recursive: true });
  const names = await visibleNamesIn(path);
  if (names.length === 0) await createWhole(join(path, STORE_FILE), CONTENT, path);
  else if (!names.includes(STORE_FILE) && (await corpusNames(path)).length === 0) {
    throw new FramespanError(
      "INVALID_OPTION",
      `${path} has other files in it and is not a store. Give --store a new or empty folder.`,
    );
  }
  return findStore(path);
}

/** Call it before a corpus of the current format appears, so that earlier releases refuse the store. */
export async function raiseStoreFormat(store: string): Promise<void> {
  if ((await formatVersionOf(store)) < FORMAT_VERSION) await writeStoreFile(store);
}

export function writeStoreFile(store: string): Promise<void> {
  return replaceWhole(join(store, STORE_FILE), CONTENT, store);
}

async function formatVersionOf(path: string): Promise<number> {
  const damaged = (cause: string): FramespanError =>
    new FramespanError(
      "STORE_DAMAGED",
      `The store at ${path} is damaged: ${STORE_FILE} ${cause}. Run "framespan store repair".`,
    );
  const content = await readFile(join(path, STORE_FILE), "utf8").catch(async (error: unknown) => {
    if (!isAbsent(error)) throw error;
    if ((await corpusNames(path)).length > 0) throw damaged("is missing");
    throw new FramespanError(
      "STORE_MISSING",
      `Expected a store (a folder with a ${STORE_FILE}) at ${path}, but there is none. "framespan index" makes one.`,
    );
  });
  const { data } = storeFileSchema.safeParse(parseJson(content));
  if (!data) throw damaged("does not name its format");
  if (data.formatVersion > FORMAT_VERSION) {
    throw new FramespanError(
      "STORE_UNSUPPORTED",
      `The store at ${path} has format version ${data.formatVersion}, but this framespan reads up to ${FORMAT_VERSION}. Upgrade framespan.`,
    );
  }
  return data.formatVersion;
}
