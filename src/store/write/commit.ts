import { link, mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { createWhole, flush, namesIn, randomName } from "../files.js";
import { MANIFEST_FOLDER } from "../layout.js";
import {
  blameShards,
  expectManifest,
  type Manifest,
  manifestNames,
  readManifest,
  type Shard,
  versionName,
} from "../manifest.js";
import { shardFile, TABLES } from "../tables.js";
import type { Staging } from "./staging.js";
import { removeShards } from "./write-shard.js";

/** A step from one manifest to the next. */
export interface Change {
  /** Shards of the corpus that go. */
  removed: readonly Shard[];
  /** Shards made in the staging folder for this attempt alone. They are cleared away after it. */
  rewritten: readonly Shard[];
  /** Shards in the staging folder that stay the caller's. */
  added?: readonly Shard[];
}

/** One writer's hold on a corpus. It locks nothing. */
export interface CorpusWriter extends Staging {
  /** The corpus's folder. */
  corpus: string;
}

export function currentManifest({ corpus }: CorpusWriter): Promise<Manifest> {
  return expectManifest(dirname(corpus), basename(corpus));
}

/**
 * Changes a corpus in one step: the creation of its next manifest. If another writer takes that version first, the
 * change is planned again on theirs. So `plan` must be safe to apply twice. It gives undefined for nothing to do.
 */
export async function commit(
  writer: CorpusWriter,
  plan: (manifest: Manifest) => Promise<Change | undefined>,
): Promise<void> {
  for (let isDone = false; !isDone; ) {
    const manifest = await currentManifest(writer);
    let change: Change | undefined;
    try {
      change = await plan(manifest);
      isDone = !change || (await apply(writer, manifest, change));
    } catch (error) {
      // Another writer may have removed a shard that the plan was reading.
      if ((await currentManifest(writer)).version === manifest.version)
        throw blameShards(error, writer.corpus, manifest);
    } finally {
      await removeShards(writer.folder, change?.rewritten ?? []);
    }
  }
  await sweep(writer.corpus);
}

async function apply(
  writer: CorpusWriter,
  manifest: Manifest,
  { removed, rewritten, added = [] }: Change,
): Promise<boolean> {
  const { corpus, folder } = writer;
  const version = manifest.version + 1;
  const shards = manifest.shards.filter((shard) => !removed.includes(shard));
  const linked: Shard[] = [];
  try {
    for (const shard of [...rewritten, ...added].filter(({ documents }) => documents > 0)) {
      const name = `${versionName(version)}-${randomName()}`;
      linked.push({ ...shard, name });
      for (const table of TABLES)
        await link(shardFile(folder, table, shard.name), shardFile(corpus, table, name));
    }
    await Promise.all(TABLES.map((table) => flush(join(corpus, table), "folder")));
    if (!(await publish(writer, { ...manifest, version, shards: [...shards, ...linked] }))) return false;
  } catch (error) {
    if ((await currentManifest(writer)).version < version) await removeShards(corpus, linked);
    throw error;
  }
  // If there is a newer manifest, this version's name may have been free only because it had been swept away.
  return (await currentManifest(writer)).version === version;
}

/** Whether the manifest's version was still free. */
export async function publish({ corpus, folder }: CorpusWriter, manifest: Manifest): Promise<boolean> {
  const path = join(corpus, MANIFEST_FOLDER, `${versionName(manifest.version)}.json`);
  return createWhole(path, `${JSON.stringify(manifest, null, 1)}\n`, folder);
}

/**
 * Removes the files that no manifest can name again, so that the tables' folders hold just the corpus. A shard's
 * name begins with the only version that can add it. Gives whether some file still waits for its version.
 */
async function sweep(corpus: string): Promise<boolean> {
  // Files are listed before the manifest is read, so one that is committed meanwhile is safe.
  const files = await Promise.all(TABLES.map((table) => namesIn(join(corpus, table))));
  const manifests = await manifestNames(corpus);
  const manifest = await readManifest(corpus);
  if (!manifest) return false;
  const live = new Set(manifest.shards.map(({ name }) => `${name}.parquet`));
  let isWaiting = false;
  for (const [index, table] of TABLES.entries()) {
    for (const name of files[index]!.filter(
      (file) => /^\d{12}-\w+\.parquet$/.test(file) && !live.has(file),
    )) {
      if (Number.parseInt(name, 10) > manifest.version) isWaiting = true;
      else await rm(join(corpus, table, name), { force: true });
    }
  }
  for (const name of manifests.slice(0, -1)) await rm(join(corpus, MANIFEST_FOLDER, name), { force: true });
  return isWaiting;
}

/** Clears up after a writer that died. An empty commit uses up the version that its files were waiting for. */
export async function recover(writer: CorpusWriter): Promise<void> {
  for (const table of TABLES) await mkdir(join(writer.corpus, table), { recursive: true });
  if (await sweep(writer.corpus)) await commit(writer, async () => ({ removed: [], rewritten: [] }));
}
