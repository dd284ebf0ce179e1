import { randomBytes } from "node:crypto";
import { link, open, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export function randomName(): string {
  return randomBytes(8).toString("hex");
}

export function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === code;
}

/** The names in a folder, sorted. One that does not exist has none. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    if (hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR")) return [];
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
