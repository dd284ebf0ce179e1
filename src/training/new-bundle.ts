import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, resolve, sep } from "node:path";
import { FramespanError } from "../errors.js";

/** The flags that every system's training takes. */
export interface BundleOptions {
  out: string;
  name?: string | undefined;
  seed: number;
}

/** The further flags of a system that PyTorch fits. */
export interface RunOptions extends BundleOptions {
  workDir?: string | undefined;
  checkpointSeconds: number;
}

export type Report = (message: string) => void;

/** Where a new bundle goes, and its name. A folder that holds anything is refused before the work begins. */
export async function newBundle({
  out,
  name,
  workDir,
}: BundleOptions & Pick<RunOptions, "workDir">): Promise<{ out: string; name: string }> {
  const folder = resolve(out);
  if (name === "")
    throw new FramespanError("INVALID_OPTION", "Expected --name to be a name, but it is empty.");
  if (workDir !== undefined && (resolve(workDir) + sep).startsWith(folder + sep))
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --work-dir to be outside --out, but ${workDir} is inside.`,
    );
  if (existsSync(folder) && (await readdir(folder)).length > 0) {
    throw new FramespanError("INVALID_OPTION", `${folder} is not empty. Choose a new folder for --out.`);
  }
  return { out: folder, name: name ?? basename(folder) };
}
