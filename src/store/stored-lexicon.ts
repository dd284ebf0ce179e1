import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { CoreType, Frame, Inventory } from "../lexicon/inventory.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { sha256 } from "../sha256.js";
import { replaceWhole } from "./files.js";
import { damaged, LEXICON_FOLDER } from "./layout.js";

/** What a query needs of the model's inventory, so that a store outlives its model. */
export interface StoredLexicon {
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

function contentOf({ inventory }: Lexicon): string {
  return JSON.stringify({
    release: inventory.release,
    frames: framesByName(inventory).map(({ name, roles }) => ({
      name,
      roles: roles.map((role) => ({ name: role.name, coreType: role.coreType })),
    })),
    inheritance: inventory.relations
      .filter(({ type }) => type === "Inheritance")
      .map(({ parent, child, roles }) => ({ parent, child, roles })),
  } satisfies StoredLexicon);
}

/** The name that a manifest knows a lexicon by: a hash of its file. */
export function lexiconName(lexicon: Lexicon): string {
  return nameOf(contentOf(lexicon));
}

function lexiconFile(corpus: string, name: string): string {
  return join(corpus, LEXICON_FOLDER, `${name}.json`);
}

/** Writes a lexicon into a corpus's folder, in the place of any damaged copy, and gives its name. */
export async function writeLexicon(corpus: string, lexicon: Lexicon, scratch: string): Promise<string> {
  const content = contentOf(lexicon);
  await mkdir(join(corpus, LEXICON_FOLDER), { recursive: true });
  await replaceWhole(lexiconFile(corpus, nameOf(content)), content, scratch);
  return nameOf(content);
}

async function readContent(corpus: string, name: string): Promise<string | undefined> {
  const content = await readFile(lexiconFile(corpus, name), "utf8").catch(() => "");
  return nameOf(content) === name ? content : undefined;
}

/** What is wrong with a lexicon's file, if anything is. */
export async function lexiconFault(corpus: string, name: string): Promise<string | undefined> {
  return (await readContent(corpus, name)) === undefined ? faultOf(name) : undefined;
}

function faultOf(name: string): string {
  return `${LEXICON_FOLDER}/${name}.json is missing or has changed`;
}

export async function readStoredLexicon(corpus: string, name: string): Promise<Lexicon> {
  const content = await readContent(corpus, name);
  if (content === undefined) throw damaged(corpus, faultOf(name));
  return lexiconOf(JSON.parse(content));
}

export function lexiconOf({ release, frames, inheritance }: StoredLexicon): Lexicon {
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
