import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { exportFilesOf } from "./export-files.js";
import { type About, type InputOptions, prepare } from "./prepare.js";

/** Writes the inputs that `runBench` times under the same options, and times nothing. */
export async function exportBench(folder: string, options: InputOptions): Promise<About> {
  const { about: origin, workloads, decoders } = await prepare(options);
  const { files, checksum } = exportFilesOf(workloads, decoders);
  const about = { ...origin, checksum };
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  await writeFile(join(folder, "about.json"), `${JSON.stringify(about, null, 2)}\n`);
  return about;
}
