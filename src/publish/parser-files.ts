import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FramespanError } from "../errors.js";
import { openBundle } from "../host/open-bundle.js";
import type { Bundle } from "../models/bundle.js";
import { CARD_FILE, MANIFEST_FILE } from "../models/manifest.js";
import { PIPELINE_VERSION } from "../parser/pipeline-version.js";
import { sha256 } from "../sha256.js";
import {
  CATALOGUE_FILE,
  CATALOGUE_FORMAT,
  CATALOGUE_FORMAT_VERSION,
  type Catalogue,
  RUNTIMES,
} from "../web-host/catalogue.js";
import { type Files, readFolder } from "./write-folder.js";

/** The path of a file or folder of this package. */
export const packaged = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** All that `framespan/web` loads: a bundle with its lenders, the worker's script, both runtimes, and their catalogue. */
export async function parserFiles(model: string | undefined): Promise<Files> {
  const runtimeFolder = findRuntime();
  const files = await readFolder(packaged("dist/web-worker"));
  files.set("NOTICE.txt", await readFile(packaged("NOTICE")));
  for (const path of Object.values(RUNTIMES).flatMap(({ script, binary }) => [script, binary]))
    files.set(path, await readFile(join(runtimeFolder, basename(path))));
  const catalogue: Catalogue = {
    format: CATALOGUE_FORMAT,
    formatVersion: CATALOGUE_FORMAT_VERSION,
    pipeline: PIPELINE_VERSION,
    bundle: await addBundle(files, await openBundle(model), "model"),
    files: Object.fromEntries(
      Array.from(files, ([path, content]) => [path, { bytes: content.length, sha256: sha256(content) }]),
    ),
  };
  // It is written last, so that it never lists a file that is not yet there.
  return files.set(CATALOGUE_FILE, Buffer.from(JSON.stringify(catalogue)));
}

/** Adds the files of a bundle and its lenders, and gives the bundle with its new folders in place of this machine's. */
async function addBundle(files: Files, bundle: Bundle, folder: string): Promise<Bundle> {
  const card = existsSync(join(bundle.folder, CARD_FILE)) ? [CARD_FILE] : [];
  for (const file of [...Object.keys(bundle.manifest.files), MANIFEST_FILE, ...card])
    files.set(`${folder}/${file}`, await readFile(join(bundle.folder, file)));
  const lenders: Record<string, Bundle> = {};
  for (const [stage, lender] of Object.entries(bundle.lenders))
    lenders[stage] = await addBundle(files, lender, `lender-${lender.id.split("@").at(-1)}`);
  return { ...bundle, folder, lenders };
}

/** onnxruntime-web is an optional peer, so that those who use only Node do not install it. */
function findRuntime(): string {
  try {
    const binary = `onnxruntime-web/${basename(RUNTIMES.webgpu.binary)}`;
    return dirname(createRequire(import.meta.url).resolve(binary, { paths: [process.cwd(), packaged("")] }));
  } catch (cause) {
    throw new FramespanError(
      "DEVICE_UNAVAILABLE",
      "The parser needs onnxruntime-web 1.31 or later to run in a browser. Run `npm install --save-dev onnxruntime-web`, and then this command again.",
      { cause },
    );
  }
}
