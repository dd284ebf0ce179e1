import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { FramespanError, messageOf } from "../errors.js";
import { sha256 } from "../sha256.js";
import { validate } from "../validate.js";
import { hasCode, namesIn, parseJson } from "./files.js";
import { damaged, isCorpusName, MANIFEST_FOLDER } from "./layout.js";
import { shardsOnDisk } from "./shard-names.js";
import { FORMAT_VERSION } from "./tables.js";

const fileName = z.string().regex(/^[\w-]+$/);

const shardSchema = z.object({
  name: fileName,
  documents: z.int(),
  sentences: z.int(),
  /** By table. Release 1.0 did not record these. */
  files: z.record(z.string(), z.object({ bytes: z.int(), sha256: z.string() })).optional(),
});

/** Some whole documents: one Parquet file in the folder of each table. */
export type Shard = z.infer<typeof shardSchema>;

/** The keys that are optional or have a default are those that release 1.0 did not write. */
const manifestSchema = z.object({
  version: z.int(),
  formatVersion: z.literal([1, 2]).default(1),
  model: z.string(),
  decoder: z.string(),
  pipeline: z.int().default(1),
  lexicon: fileName,
  /**
   * Marks the earlier parses of another corpus, with a hash of the names that their shards had there. A repair that has
   * only the corpus's name to go by leaves the hash empty.
   */
  earlier: z.object({ of: z.string(), shards: z.string() }).optional(),
  shards: z.array(shardSchema),
  /** The shards that commits have taken out of the corpus, whose files may still be on the disk. */
  retired: z.array(fileName).optional(),
});

/** One state of a corpus. Its shards hold every document once, and nothing else. */
export type Manifest = z.infer<typeof manifestSchema>;

/** The bundle and the decoder that parse documents. */
export type Parsing = Pick<Manifest, "model" | "decoder">;

/** All that decides the rows that a text gives. It is the same for every document of a corpus. */
export type Provenance = Parsing & Pick<Manifest, "formatVersion" | "pipeline" | "lexicon">;

export function provenanceOf({ formatVersion, model, decoder, pipeline, lexicon }: Provenance): Provenance {
  return { formatVersion, model, decoder, pipeline, lexicon };
}

export function isSameProvenance(left: Provenance, right: Provenance): boolean {
  return JSON.stringify(provenanceOf(left)) === JSON.stringify(provenanceOf(right));
}

export async function manifestNames(corpus: string): Promise<string[]> {
  return (await namesIn(join(corpus, MANIFEST_FOLDER))).filter((name) => /^\d{12}\.json$/.test(name));
}

/** The content of a manifest's file. Its checksum covers every other key. */
export function formatManifest(manifest: Manifest): string {
  return `${JSON.stringify({ ...manifest, checksum: sha256(JSON.stringify(manifest)) }, null, 1)}\n`;
}

export async function readManifestFile(corpus: string, name: string): Promise<Manifest> {
  const fault = (problem: string): FramespanError => damaged(corpus, `${MANIFEST_FOLDER}/${name} ${problem}`);
  const parsed = parseJson(await readFile(join(corpus, MANIFEST_FOLDER, name), "utf8"));
  if (typeof parsed !== "object" || parsed === null) throw fault("is not JSON");
  const { checksum, ...stored } = parsed as { checksum?: unknown; formatVersion?: unknown };
  const isSealed = checksum !== undefined || "formatVersion" in stored;
  if (isSealed && checksum !== sha256(JSON.stringify(stored))) throw fault("does not have its checksum");
  if (Number(stored.formatVersion) > FORMAT_VERSION) {
    throw new FramespanError(
      "STORE_UNSUPPORTED",
      `The corpus ${basename(corpus)} has format version ${stored.formatVersion}, but this framespan reads up to ${FORMAT_VERSION}. Upgrade framespan.`,
    );
  }
  const manifest = validate(manifestSchema, stored, (problem) => fault(`is not valid (${problem})`));
  if (manifest.version !== Number.parseInt(name, 10)) throw fault(`holds version ${manifest.version}`);
  return manifest;
}

/** The newest manifest in a corpus's folder, or undefined if it has none. */
export async function readManifest(corpus: string): Promise<Manifest | undefined> {
  for (let gone: string | undefined; ; ) {
    const name = (await manifestNames(corpus)).at(-1);
    if (name === undefined) return undefined;
    try {
      return await readManifestFile(corpus, name);
    } catch (error) {
      // A writer has just put a newer one in its place.
      if (!hasCode(error, "ENOENT") || name === gone) throw error;
      gone = name;
    }
  }
}

/** A folder that has shards is a corpus, even if it has lost its manifest. */
export async function isCorpus(folder: string): Promise<boolean> {
  return (await manifestNames(folder)).length > 0 || (await shardsOnDisk(folder)).size > 0;
}

export async function corpusNames(store: string): Promise<string[]> {
  const names = (await namesIn(store)).filter(isCorpusName);
  const found = await Promise.all(names.map((name) => isCorpus(join(store, name))));
  return names.filter((_, index) => found[index]);
}

/** The folder of a corpus that exists, whether or not it is damaged. */
export async function expectCorpus(store: string, name: string): Promise<string> {
  if (isCorpusName(name) && (await isCorpus(join(store, name)))) return join(store, name);
  const others = (await corpusNames(store)).map((other) => `"${other}"`).join(", ");
  throw new FramespanError(
    "UNKNOWN_CORPUS",
    `The store has no corpus named "${name}". It has ${others || "none"}.`,
  );
}

export async function expectManifest(store: string, name: string): Promise<Manifest> {
  const corpus = await expectCorpus(store, name);
  const manifest = await readManifest(corpus);
  if (!manifest) throw damaged(corpus, `it has shards, but no manifest in ${MANIFEST_FOLDER}`);
  return manifest;
}

/** An error from reading a corpus's shards, as `STORE_DAMAGED` if one of them is its cause. */
export function blameShards(error: unknown, corpus: string, { shards }: Manifest): unknown {
  if (error instanceof FramespanError) return error;
  const message = messageOf(error);
  const [file, name] = /\w+[/\\]([\w-]+)\.parquet/.exec(message) ?? [];
  if (shards.some((shard) => shard.name === name))
    return damaged(corpus, `${file} is missing or cannot be read`);
  // DuckDB does not name the file whose pages it cannot decode, or whose offsets are out of range.
  return /^(Invalid Error:|INTERNAL Error: Information loss)/.test(message)
    ? damaged(corpus, "a shard cannot be decoded")
    : error;
}

export function totalOf(shards: readonly Shard[], what: "documents" | "sentences"): number {
  return shards.reduce((total, shard) => total + shard[what], 0);
}

export function describeParsing({ model, decoder }: Parsing): string {
  return decoder === "joint" ? model : `${model} with the decoder ${decoder}`;
}
