import { createHash, randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { link, open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export function randomName(): string {
  return randomBytes(8).toString("hex");
}

export function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === code;
}

/** Whether a system call failed because nothing has the path. */
export function isAbsent(error: unknown): boolean {
  return hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR");
}

/** The size of a file or a folder, or undefined if there is none. */
export async function sizeOf(path: string): Promise<number | undefined> {
  try {
    return (await stat(path)).size;
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

export async function exists(path: string): Promise<boolean> {
  return (await sizeOf(path)) !== undefined;
}

/** A file's SHA-256, as `sha256sum` prints it. */
export async function checksumOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(bytes);
  return hash.digest("hex");
}

/** Undefined for what is not JSON. */
export function parseJson(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}

/** The names in a folder, sorted. One that does not exist has none. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    if (isAbsent(error)) return [];
    throw error;
  }
}

/** Waits until a file, or the list of a folder's names, would survive a power cut. */
export async function flush(path: string, kind: "file" | "folder" = "file"): Promise<void> {
  // Windows cannot open a folder, and journals its names anyway.
  if (kind === "folder" && process.platform === "win32") return;
  const handle = await open(path, kind === "file" ? "r+" : "r");
  await handle.sync().finally(() => handle.close());
}

/**
 * Makes a file appear whole, unless one of its name exists: then the answer is false. A hard link does both in
 * one step, on NFS too.
 */
export async function createWhole(path: string, content: string, scratch: string): Promise<boolean> {
  const draft = join(scratch, `.${randomName()}`);
  try {
    await writeFile(draft, content);
    await flush(draft);
    await link(draft, path);
    await flush(dirname(path), "folder");
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Makes a file appear whole, in the place of any that has its name. */
export async function replaceWhole(path: string, content: string, scratch: string): Promise<void> {
  const draft = join(scratch, `.${randomName()}`);
  await writeFile(draft, content);
  await flush(draft);
  await rename(draft, path);
  await flush(dirname(path), "folder");
}
