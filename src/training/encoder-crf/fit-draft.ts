import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { pathIn } from "../../host/bundle-files.js";
import type { Bundle } from "../../models/bundle.js";
import { FILES } from "../../models/encoder-crf/files.js";
import { INVENTORY_FILE, LINKER_FILE, ROLESETS_FILE } from "../../models/manifest.js";
import { runTrainer } from "../python.js";

/** The files that go from a run's folder into its bundle as they are. */
export const PLAIN_FILES = [INVENTORY_FILE, ...Object.values(FILES), ROLESETS_FILE];

/** Fits the next stage of a prepared run. Gives a folder that lacks only a manifest to be a bundle. */
export async function fitDraft(
  python: string,
  run: string,
  checkpointSeconds: number,
  start: Bundle | undefined,
): Promise<string> {
  const startFlags = start ? ["--start", start.folder] : [];
  await runTrainer(python, ["fit", run, "--checkpoint-seconds", String(checkpointSeconds), ...startFlags]);
  const draft = join(run, "network");
  for (const file of PLAIN_FILES.filter((name) => existsSync(join(run, name))))
    await copyFile(join(run, file), join(draft, file));
  // The linker stays as it was, unless the run goes on to fit a new one.
  if (start && LINKER_FILE in start.manifest.files)
    await copyFile(pathIn(start, LINKER_FILE), join(draft, LINKER_FILE));
  return draft;
}
