import { hasCode } from "../files.js";
import { type ShardClaim, shardFaults } from "../health/shard-faults.js";
import { type Survey, surveyCorpus } from "../health/survey.js";
import { tryQuery } from "../health/try-query.js";
import { type Manifest, manifestNames, type Provenance, readManifestFile, type Shard } from "../manifest.js";
import type { StoredShard } from "../reparse/stored-entries.js";
import { shardsOnDisk, versionIn } from "../shard-names.js";
import { sql } from "../sql.js";
import { type FormatVersion, rowsIn, type Table, tablesIn } from "../tables.js";
import type { CorpusWriter } from "../write/staging.js";

/** A provenance as a shard's own rows show it. */
export type Origin = Omit<Provenance, "lexicon">;

/** A shard that the manifest names, or that has files in the corpus's folder. */
export interface FoundShard extends StoredShard {
  /** The tables that have a file, sound or not. */
  tables: readonly Table[];
  listed: Shard | undefined;
  /** Undefined if its `documents` cannot be read. */
  origin: Origin | undefined;
  /** False for a shard that is no newer than the manifest and not in it. It may hold deleted or replaced documents. */
  belongs: boolean;
}

/** All that a damaged corpus's folder holds. */
export interface Stock {
  /** The newest manifest that can be read. */
  manifest: Manifest | undefined;
  unreadManifests: string[];
  /** The highest version that any file has. */
  version: number;
  /** Oldest first. Proved leftovers are not among them. */
  shards: FoundShard[];
  /** The names of all shards on the disk. */
  names: string[];
}

/** @param decoder Stands for that of a shard of format 1, which only its manifest records. */
export async function takeStock(writer: CorpusWriter, decoder: string): Promise<Stock> {
  const { corpus } = writer;
  const onDisk = await shardsOnDisk(corpus);
  const manifests = await manifestNames(corpus);
  const unreadManifests: string[] = [];
  let manifest: Manifest | undefined;
  for (const name of manifests.toReversed()) {
    manifest ??= await readManifestFile(corpus, name).catch((error: unknown) => {
      if (!hasCode(error, "STORE_DAMAGED")) throw error;
      return void unreadManifests.push(name);
    });
  }
  const survey = manifest && unreadManifests.length === 0 ? await surveyCorpus(corpus) : undefined;
  if (survey && (await isGarbled(corpus, survey, onDisk))) {
    unreadManifests.push(manifests.at(-1)!);
    manifest = undefined;
  }
  const leftovers = survey?.leftovers ?? [];
  const listed = new Map(manifest?.shards.map((shard) => [shard.name, shard]));
  const shards: FoundShard[] = [];
  for (const name of [...new Set([...listed.keys(), ...onDisk.keys()])].sort()) {
    if (leftovers.includes(name)) continue;
    const shard = { folder: corpus, name, tables: onDisk.get(name) ?? [], listed: listed.get(name) };
    const belongs = listed.has(name) || versionIn(name) > (manifest?.version ?? 0);
    const origin = shard.listed
      ? manifest
      : await originOf(writer, name, (manifest ?? survey?.manifest)?.decoder ?? decoder);
    const formatVersion: FormatVersion =
      origin?.formatVersion ?? (shard.tables.every((table) => tablesIn(1).includes(table)) ? 1 : 2);
    const damaged = [...(await shardFaults(corpus, shard.listed ?? shard, formatVersion, "contents")).keys()];
    shards.push({
      ...shard,
      belongs,
      formatVersion,
      damaged,
      origin: damaged.includes("documents") ? undefined : origin,
    });
  }
  const names = [...onDisk.keys()];
  const version = [...manifests, ...names].reduce((highest, name) => Math.max(highest, versionIn(name)), 0);
  return { manifest, unreadManifests, version, shards, names };
}

/**
 * A manifest of release 1.0 has no checksum, so a changed byte shows only where it disagrees with sound shards: it names
 * one that is gone in the place of one that is there, or miscounts one whose tables agree with each other.
 */
async function isGarbled(
  corpus: string,
  { manifest, strays }: Survey,
  onDisk: ReadonlyMap<string, unknown>,
): Promise<boolean> {
  const { version, shards, formatVersion, retired } = manifest;
  if (retired !== undefined) return false;
  if (shards.some(({ name }) => !onDisk.has(name)) && strays.some((name) => versionIn(name) <= version))
    return true;
  const isSound = async (shard: ShardClaim): Promise<boolean> =>
    (await shardFaults(corpus, shard, formatVersion, "contents")).size === 0;
  for (const shard of shards)
    if (!(await isSound(shard)) && (await isSound({ name: shard.name }))) return true;
  return false;
}

async function originOf(
  { corpus }: CorpusWriter,
  name: string,
  decoder: string,
): Promise<Origin | undefined> {
  const rows = await tryQuery<Pick<Origin, "model"> & Partial<Origin>>(
    sql`SELECT COLUMNS('^(model|decoder|pipeline)$') FROM ${rowsIn(corpus, "documents", [{ name }])} LIMIT 1`,
  );
  const row = rows?.[0];
  return row && { formatVersion: row.pipeline === undefined ? 1 : 2, decoder, pipeline: 1, ...row };
}
