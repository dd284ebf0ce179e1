import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { CoreType, Frame, Inventory } from "../lexicon/inventory.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { sha256 } from "../sha256.js";
import { createWhole } from "./files.js";
import { damaged, LEXICON_FOLDER } from "./layout.js";

/** What a query needs of the model's inventory, so that a store outlives its model. Part of format 1. */
interface StoredLexicon {
  release: string;
  frames: { name: string; roles: { name: string; coreType: CoreType }[] }[];
  inheritance: { parent: string; child: string; roles: [string, string][] }[];
}

/** The order of a stored lexicon, which gives frames their numbers in the `sentences` table. */
export function framesByName({ frames }: Inventory): Frame[] {
  return frames.toSorted((left, right) => (left.name < right.name ? -1 : 1));
}

function nameOf(content: string): string {
  return sha256(content).slice(0, 16);
}

/** Writes a lexicon into a corpus's folder, and gives the name that a manifest knows it by. */
export async function writeLexicon(corpus: string, { inventory }: Lexicon, scratch: string): Promise<string> {
  const content = JSON.stringify({
    release: inventory.release,
    frames: framesByName(inventory).map(({ name, roles }) => ({
      name,
      roles: roles.map((role) => ({ name: role.name, coreType: role.coreType })),
    })),
    inheritance: inventory.relations
      .filter(({ type }) => type === "Inheritance")
      .map(({ parent, child, roles }) => ({ parent, child, roles })),
  } satisfies StoredLexicon);
  await mkdir(join(corpus, LEXICON_FOLDER), { recursive: true });
  await createWhole(join(corpus, LEXICON_FOLDER, `${nameOf(content)}.json`), content, scratch);
  return nameOf(content);
}

export async function readStoredLexicon(corpus: string, name: string): Promise<Lexicon> {
  const content = await readFile(join(corpus, LEXICON_FOLDER, `${name}.json`), "utf8").catch(() => "");
  if (nameOf(content) !== name)
    throw damaged(corpus, `${LEXICON_FOLDER}/${name}.json is missing or has changed`);
  const { release, frames, inheritance }: StoredLexicon = JSON.parse(content);
  return new Lexicon({
    release,
    frames: frames.map((frame) => ({
      name: frame.name,
      roles: frame.roles.map((role) => ({ ...role, semanticTypes: [] })),
      semanticTypes: [],
      requires: [],
      excludes: [],
    })),
    relations: inheritance.map((relation) => ({ ...relation, type: "Inheritance" })),
    units: [],
    wordForms: [],
  });
}
