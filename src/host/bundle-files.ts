import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Lexicon } from "../lexicon/lexicon.js";
import { type Bundle, damaged, loadLexicon, type ReadBytes } from "../models/bundle.js";

/** The path of one of a bundle's files. A file that the manifest does not list has no checksum, and is refused. */
export function pathIn({ folder, manifest }: Bundle, file: string): string {
  if (!Object.hasOwn(manifest.files, file)) throw damaged(folder, `its manifest does not list ${file}`);
  return join(folder, file);
}

/** Reads a bundle's files from disk. */
export function readerOf(bundle: Bundle): ReadBytes {
  return async (file) => readFile(pathIn(bundle, file));
}

export function readLexicon(bundle: Bundle): Promise<Lexicon> {
  return loadLexicon(bundle, readerOf(bundle));
}
