import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { FramespanError } from "../errors.js";

/** The flags that every system's training takes. */
export interface BundleOptions {
  out: string;
  name?: string | undefined;
  seed: number;
}

/** Those of a system that PyTorch fits. */
export interface RunOptions extends BundleOptions {
  workDir?: string | undefined;
  checkpointSeconds: number;
}

export type Report = (message: string) => void;

/** Where a new bundle goes, and its name. A folder that holds anything is refused before the work begins. */
export async function newBundle({ out, name }: BundleOptions): Promise<{ out: string; name: string }> {
  const folder = resolve(out);
  if (existsSync(folder) && (await readdir(folder)).length > 0) {
    throw new FramespanError("INVALID_OPTION", `${folder} is not empty. Choose a new folder for --out.`);
  }
  return { out: folder, name: name ?? basename(folder) };
}
