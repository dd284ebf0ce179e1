import { basename, dirname, join } from "node:path";
import { checksumOf, exists, isAbsent, namesIn, sizeOf } from "../files.js";
import { STAGING_FOLDER } from "../layout.js";
import { expectManifest, type Manifest, manifestNames, readManifestFile } from "../manifest.js";
import { shardsOnDisk, versionIn } from "../shard-names.js";
import { shardFile, type Table } from "../tables.js";
import { type Mark, readMarks } from "./pending.js";

/** A corpus's newest manifest, and the shards in its folder that this manifest does not name. */
export interface Survey {
  manifest: Manifest;
  marks: Mark[];
  /** The shards that are proved to be retired, or not committed. Only these may ever be removed. */
  leftovers: string[];
  /** The shards that nothing accounts for. They show that a manifest was lost or rolled back. */
  strays: string[];
  /** The staging folders that are the proof for some of the leftovers. */
  witnesses: string[];
}

/** It holds while writers work, since a shard is marked before its first file appears and retired before its mark goes. */
export async function surveyCorpus(corpus: string): Promise<Survey> {
  // The order of these three readings matters.
  const onDisk = await shardsOnDisk(corpus);
  const marks = await readMarks(corpus);
  const manifest = await expectManifest(dirname(corpus), basename(corpus));
  for (const { name } of manifest.shards) onDisk.delete(name);
  const survey: Survey = { manifest, marks, leftovers: [], strays: [], witnesses: [] };
  if (onDisk.size === 0) return survey;

  // Release 1.0 kept no list of retired shards and left no marks, so its leftovers need other proof.
  const isOfFirstRelease = manifest.retired === undefined;
  const retired = manifest.retired ?? (await namedBefore(corpus, manifest));
  const proved = new Set([...retired, ...marks.map(({ shard }) => shard)]);
  for (const [name, tables] of onDisk) {
    const witness =
      isOfFirstRelease && !proved.has(name) ? await stagedIn(corpus, tables[0]!, name) : undefined;
    if (witness) survey.witnesses.push(witness);
    if (witness || proved.has(name)) survey.leftovers.push(name);
    else if (await hasFile(corpus, name, tables)) survey.strays.push(name);
  }
  return survey;
}

/** A writer may have removed the shard, and its proof, since it was listed. */
async function hasFile(corpus: string, name: string, tables: readonly Table[]): Promise<boolean> {
  return (await Promise.all(tables.map((table) => exists(shardFile(corpus, table, name))))).includes(true);
}

/** The shards of the manifests before this one. A writer removes those manifests only after the shards that they alone name. */
async function namedBefore(corpus: string, { version }: Manifest): Promise<string[]> {
  const earlier = (await manifestNames(corpus)).filter((name) => versionIn(name) < version);
  const manifests = await Promise.all(
    earlier.map((name) => readManifestFile(corpus, name).catch(() => undefined)),
  );
  return manifests.flatMap((manifest) => manifest?.shards.map(({ name }) => name) ?? []);
}

/** The staging folder that has a copy of a shard's file. A writer keeps its copy until the commit is decided. */
async function stagedIn(corpus: string, table: Table, shard: string): Promise<string | undefined> {
  const file = shardFile(corpus, table, shard);
  const staging = join(dirname(corpus), STAGING_FOLDER);
  try {
    const [size, checksum] = [await sizeOf(file), await checksumOf(file)];
    for (const writer of await namesIn(staging)) {
      for (const name of await namesIn(join(staging, writer, table))) {
        const copy = join(staging, writer, table, name);
        if ((await sizeOf(copy)) === size && (await checksumOf(copy)) === checksum) return writer;
      }
    }
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
  return undefined;
}
