import { link, mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { FramespanError } from "../../errors.js";
import { createWhole, flush } from "../files.js";
import { refuseFaults, strayFaults } from "../health/check.js";
import { addMarks, markOf, removeMark } from "../health/pending.js";
import { describeFaults, shardFaults } from "../health/shard-faults.js";
import { type Survey, surveyCorpus } from "../health/survey.js";
import { MANIFEST_FOLDER } from "../layout.js";
import {
  blameShards,
  describeParsing,
  expectManifest,
  formatManifest,
  isSameProvenance,
  type Manifest,
  manifestNames,
  type Provenance,
  type Shard,
} from "../manifest.js";
import { newShardName, versionIn, versionName } from "../shard-names.js";
import { shardFile, tablesIn } from "../tables.js";
import { type CorpusWriter, clearAbandoned } from "./staging.js";
import { sweep } from "./sweep.js";
import { removeShards } from "./write-shard.js";

/** A step from one manifest to the next. */
export interface Change {
  /** Shards of the corpus that go. */
  removed: readonly Shard[];
  /** Shards made in the staging folder for this attempt alone. They are cleared away after it. */
  rewritten: readonly Shard[];
  /** Shards in the staging folder that stay the caller's. */
  added?: readonly Shard[];
  /** For a change that replaces every shard with those of another model or format. */
  provenance?: Provenance;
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
  let hasApplied = false;
  for (let isDone = false; !isDone; ) {
    const survey = await surveyCorpus(writer.corpus);
    const { manifest } = survey;
    refuseFaults(writer.corpus, strayFaults(survey));
    refuseMixing(writer, manifest);
    let change: Change | undefined;
    try {
      change = await plan(manifest);
      hasApplied ||= change !== undefined;
      await checkRemoved(writer, manifest, change?.removed ?? []);
      isDone = !change || (await apply(writer, survey, change));
    } catch (error) {
      // Another writer may have removed a shard that the plan was reading.
      if ((await currentManifest(writer)).version === manifest.version)
        throw blameShards(error, writer.corpus, manifest);
    } finally {
      await removeShards(writer.folder, change?.rewritten ?? []);
    }
  }
  if (hasApplied) await sweep(writer);
}

/** Runs some queries on a corpus's newest state, and again if another writer removes a shard meanwhile. */
export async function readCorpus<T>(
  writer: CorpusWriter,
  read: (manifest: Manifest) => Promise<T>,
): Promise<T> {
  let result: T | undefined;
  await commit(writer, async (manifest) => {
    result = await read(manifest);
    return undefined;
  });
  return result as T;
}

/** A shard with no checksums is decoded before it goes, so that no damage passes unseen into the shard that replaces it. */
async function checkRemoved(
  { corpus }: CorpusWriter,
  manifest: Manifest,
  removed: readonly Shard[],
): Promise<void> {
  for (const shard of removed.filter(({ files }) => !files))
    refuseFaults(
      corpus,
      describeFaults(shard, await shardFaults(corpus, shard, manifest.formatVersion, "contents")),
    );
}

function refuseMixing({ corpus, provenance }: CorpusWriter, manifest: Manifest): void {
  if (!provenance || isSameProvenance(provenance, manifest)) return;
  throw new FramespanError(
    "MODEL_MISMATCH",
    `The corpus "${basename(corpus)}" was parsed again by ${describeParsing(manifest)} while this run was adding to it.`,
  );
}

/** Tries to commit a change as the version after a manifest's, and gives whether it is now the newest. */
export async function apply(
  writer: CorpusWriter,
  { manifest, leftovers }: Pick<Survey, "manifest" | "leftovers">,
  { removed, rewritten, added = [], provenance }: Change,
): Promise<boolean> {
  const { corpus, folder } = writer;
  const version = manifest.version + 1;
  const staged = [...rewritten, ...added].filter(({ documents }) => documents > 0);
  const linked = staged.map((shard) => ({ ...shard, name: newShardName(version) }));
  const marks = linked.map(({ name }) => markOf(name, folder));
  const next: Manifest = {
    ...manifest,
    ...provenance,
    version,
    shards: [...manifest.shards.filter((shard) => !removed.includes(shard)), ...linked],
    retired: [...leftovers.filter((name) => versionIn(name) <= version), ...removed.map(({ name }) => name)],
  };
  const tables = tablesIn(next.formatVersion);
  const isTaken = async (least: number): Promise<boolean> =>
    (await manifestNames(corpus)).some((name) => versionIn(name) >= least);
  try {
    await addMarks(corpus, marks);
    for (const table of tables) {
      await mkdir(join(corpus, table), { recursive: true });
      for (const [index, { name }] of staged.entries())
        await link(shardFile(folder, table, name), shardFile(corpus, table, linked[index]!.name));
    }
    await Promise.all(tables.map((table) => flush(join(corpus, table), "folder")));
    if (!(await publish(writer, next))) return false;
  } catch (error) {
    if (!(await isTaken(version))) {
      await removeShards(corpus, linked);
      for (const mark of marks) await removeMark(corpus, mark);
    }
    throw error;
  }
  // If there is a newer manifest, this version's name may have been free only because it had been swept away.
  return !(await isTaken(version + 1));
}

/** Whether the manifest's version was still free. */
export async function publish({ corpus, folder }: CorpusWriter, manifest: Manifest): Promise<boolean> {
  await mkdir(join(corpus, MANIFEST_FOLDER), { recursive: true });
  const path = join(corpus, MANIFEST_FOLDER, `${versionName(manifest.version)}.json`);
  return createWhole(path, formatManifest(manifest), folder);
}

/** Clears up after a writer that died. An empty commit uses up the version that its files were waiting for. */
export async function recover(writer: CorpusWriter): Promise<void> {
  if (!(await sweep(writer))) return;
  await commit(writer, async () => ({ removed: [], rewritten: [] }));
  await clearAbandoned(dirname(writer.folder));
}
