import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  BUNDLE_FORMAT,
  BUNDLE_FORMAT_VERSION,
  CARD_FILE,
  MANIFEST_FILE,
  type Manifest,
} from "../models/manifest.js";
import { sha256 } from "../sha256.js";
import { modelCard } from "./model-card.js";

/** Makes a folder of files into a bundle, by writing its manifest and its model card. */
export async function sealBundle(
  folder: string,
  description: Omit<Manifest, "format" | "formatVersion" | "files">,
): Promise<void> {
  const files: Manifest["files"] = {};
  for (const name of (await readdir(folder)).sort()) {
    if (name !== MANIFEST_FILE && name !== CARD_FILE)
      files[name] = sha256(await readFile(join(folder, name)));
  }
  const manifest: Manifest = {
    format: BUNDLE_FORMAT,
    formatVersion: BUNDLE_FORMAT_VERSION,
    ...description,
    files,
  };
  await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, CARD_FILE), modelCard(manifest));
}
