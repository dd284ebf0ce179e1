import { copyFile, cp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { INVENTORY_FILE } from "../../models/manifest.js";
import { symbolsFile, VOCABULARY_FILE } from "../../models/yang-mitchell/files.js";
import { type RunSetup, vocabularyIn } from "./fit-networks.js";
import type { RowDesign } from "./rows.js";

/** Gathers the files of one row's bundle from the run's folders. */
export async function assemble(
  draft: string,
  { folder, corpus }: RunSetup,
  { relational }: RowDesign,
  symbols: Record<"frames" | "relational", string[]>,
): Promise<void> {
  await rm(draft, { recursive: true, force: true });
  for (const network of ["sequence", "frames", ...(relational ? [relational] : [])])
    await cp(join(folder, network, "network"), draft, { recursive: true });
  await copyFile(vocabularyIn(folder), join(draft, VOCABULARY_FILE));
  const files = {
    [INVENTORY_FILE]: corpus.lexicon.inventory,
    [symbolsFile("frames")]: symbols.frames,
    ...(relational && { [symbolsFile("relational")]: symbols.relational }),
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(draft, name), JSON.stringify(content));
}
