import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { FramespanError, messageOf } from "../errors.js";
import { validate } from "../validate.js";
import { hasCode, namesIn } from "./files.js";
import { damaged, isCorpusName, MANIFEST_FOLDER, parseStored } from "./layout.js";

const fileName = z.string().regex(/^[\w-]+$/);

export const shardSchema = z.object({ name: fileName, documents: z.int(), sentences: z.int() });

/** Some whole documents: one Parquet file in the folder of each table. */
export type Shard = z.infer<typeof shardSchema>;

const manifestSchema = z.object({
  version: z.int(),
  model: z.string(),
  decoder: z.string(),
  lexicon: fileName,
  shards: z.array(shardSchema),
});

/** One state of a corpus. Its shards hold every document once, and nothing else. */
export type Manifest = z.infer<typeof manifestSchema>;

/** What all the documents of a corpus were parsed by. */
export type Parsing = Pick<Manifest, "model" | "decoder">;

/** Versions sort as their names do. */
export function versionName(version: number): string {
  return String(version).padStart(12, "0");
}

export async function manifestNames(corpus: string): Promise<string[]> {
  return (await namesIn(join(corpus, MANIFEST_FOLDER))).filter((name) => /^\d{12}\.json$/.test(name));
}

/** The newest manifest in a corpus's folder, or undefined if it is no corpus. */
export async function readManifest(corpus: string): Promise<Manifest | undefined> {
  for (let gone: string | undefined; ; ) {
    const name = (await manifestNames(corpus)).at(-1);
    if (name === undefined) return undefined;
    try {
      const stored = parseStored(corpus, name, await readFile(join(corpus, MANIFEST_FOLDER, name), "utf8"));
      return validate(manifestSchema, stored, (problem) => damaged(corpus, `in ${name}, ${problem}`));
    } catch (error) {
      // A writer has just put a newer one in its place.
      if (!hasCode(error, "ENOENT") || name === gone) throw error;
      gone = name;
    }
  }
}

export async function corpusNames(store: string): Promise<string[]> {
  const names = (await namesIn(store)).filter(isCorpusName);
  const manifests = await Promise.all(names.map((name) => manifestNames(join(store, name))));
  return names.filter((_, index) => manifests[index]!.length > 0);
}

export async function expectManifest(store: string, name: string): Promise<Manifest> {
  const manifest = isCorpusName(name) && (await readManifest(join(store, name)));
  if (manifest) return manifest;
  const others = (await corpusNames(store)).map((other) => `"${other}"`).join(", ");
  throw new FramespanError(
    "UNKNOWN_CORPUS",
    `The store has no corpus named "${name}". It has ${others || "none"}.`,
  );
}

/** An error from reading a corpus's shards, as `STORE_DAMAGED` if one of them is its cause. */
export function blameShards(error: unknown, corpus: string, { shards }: Manifest): unknown {
  if (error instanceof FramespanError) return error;
  const message = messageOf(error);
  const [file, name] = /\w+[/\\]([\w-]+)\.parquet/.exec(message) ?? [];
  if (shards.some((shard) => shard.name === name))
    return damaged(corpus, `${file} is missing or cannot be read`);
  // DuckDB does not name the file whose pages it cannot decode.
  return message.startsWith("Invalid Error:") ? damaged(corpus, "a shard cannot be decoded") : error;
}

export function totalOf(shards: readonly Shard[], what: "documents" | "sentences"): number {
  return shards.reduce((total, shard) => total + shard[what], 0);
}

export function describeParsing({ model, decoder }: Parsing): string {
  return decoder === "joint" ? model : `${model} with the decoder ${decoder}`;
}
