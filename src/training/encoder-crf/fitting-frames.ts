import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Roleset } from "../../lexicon/rolesets.js";
import { TRAINING_FOLDER } from "../python.js";

/** The model-labelled table of the frames that fit each roleset. Parsing reads its copy in the bundle. */
export async function readFittingFrames(): Promise<Map<string, string[]>> {
  const lines = (await readFile(join(TRAINING_FOLDER, "roleset-frames.txt"), "utf8")).trim().split(/\r?\n/);
  const rows = lines.filter((line) => !line.startsWith("#")).map((line) => line.split(" "));
  return new Map(rows.map(([roleset, ...frames]) => [roleset!, frames]));
}

/** Gives rolesets those of their fitting frames that the lexicon has. */
export async function withFittingFramesOf(
  lexicon: Lexicon,
  rolesets: readonly Roleset[],
): Promise<Roleset[]> {
  const table = await readFittingFrames();
  return rolesets.map(({ fittingFrames: _, ...roleset }) => {
    const fittingFrames = table.get(roleset.id)?.filter((name) => lexicon.frame(name)) ?? [];
    return fittingFrames.length > 0 ? { ...roleset, fittingFrames } : roleset;
  });
}
