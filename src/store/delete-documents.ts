import { basename, dirname, join } from "node:path";
import { FramespanError } from "../errors.js";
import { quoted } from "../fields/options.js";
import { hasCode, namesIn } from "./files.js";
import { checkCorpus } from "./health/check.js";
import { tryQuery } from "./health/try-query.js";
import { REPARSE_FOLDER } from "./layout.js";
import { isCorpus } from "./manifest.js";
import { eraseFromSetAside, searchSetAside, setAsideFolders } from "./repair/set-aside.js";
import { discardDraft } from "./reparse/draft.js";
import { familyOf } from "./reparse/earlier-parses.js";
import { SHARD_FILE } from "./shard-names.js";
import { parquetFiles, type Sql, sql, tableOf } from "./sql.js";
import { rowsIn, TABLES } from "./tables.js";
import { removeDocuments } from "./write/changes.js";
import { readCorpus, recover } from "./write/commit.js";
import { withWriter } from "./write/open-writer.js";
import { type CorpusWriter, stoppedWriters } from "./write/staging.js";

/** The corpora, apart from one itself, that may hold its documents. */
interface Copies {
  /** Its earlier parses, and the drafts of new ones. */
  sound: string[];
  damagedEarlier: string[];
  damagedDrafts: string[];
}

/**
 * Removes documents, and their bytes from the disk: from the corpus, its earlier parses and its set-aside files.
 * If one of them is in none of those, none is removed. It rejects with `BYTES_REMAIN` if some file may still hold one.
 */
export function deleteDocuments(store: string, corpus: string, ids: readonly string[]): Promise<void> {
  return withWriter(store, corpus, async (writer) => {
    if (ids.length === 0) return;
    const before = await copiesOf(writer.corpus);
    const owners = [writer.corpus, ...before.sound, ...before.damagedEarlier];
    const wanted = queryOf([...ids, ...(await formerIds(writer, queryOf(ids), owners))]);
    const setAside = (await Promise.all(owners.map((owner) => searchSetAside(owner, wanted)))).flat();
    const known = new Set(setAside.flat().flatMap((file) => file.ids ?? []));
    for (const folder of [writer.corpus, ...before.sound]) {
      for (const id of await idsIn({ ...writer, corpus: folder }, wanted)) known.add(id);
    }
    const unknown = ids.find((id) => !known.has(id));
    if (unknown !== undefined) {
      throw new FramespanError(
        "INVALID_INPUT",
        `The corpus "${corpus}" has no document with the id ${quoted(unknown)}. Nothing was deleted.`,
      );
    }

    // The copies go first, so that a run which is cut short can be run again.
    const remains: string[] = [];
    for (const files of setAside) remains.push(...(await eraseFromSetAside(writer, files, wanted)));
    await eraseFromCopies(writer, before, wanted);
    await removeDocuments(writer, wanted);
    // A reparse may have made another copy meanwhile.
    const after = await copiesOf(writer.corpus);
    await eraseFromCopies(writer, after, wanted);
    for (const folder of [writer.corpus, ...after.sound])
      remains.push(...(await foreignHolders(folder, wanted)));
    remains.push(...after.damagedEarlier, ...(await stoppedWriters(writer)));
    if (remains.length === 0) return;
    throw new FramespanError(
      "BYTES_REMAIN",
      `The documents are gone from the corpus "${corpus}", but their bytes may remain in files that are damaged, that another program made or that a stopped writer left. Remove these to be sure: ${remains.join(", ")}`,
    );
  });
}

function queryOf(ids: readonly string[]): Sql {
  return sql`FROM ${tableOf(
    ids.map((id) => ({ id })),
    ["id"],
  )}`;
}

/**
 * The ids that some documents have in copies made before they moved or were given other ids. Such an id is no longer
 * in the corpus, and has content that only these documents have there.
 */
async function formerIds(writer: CorpusWriter, ids: Sql, owners: readonly string[]): Promise<string[]> {
  const earlier = owners.filter((owner) => owner !== writer.corpus).map((owner) => join(owner, "documents"));
  const setAside = (await Promise.all(owners.map((owner) => setAsideFolders(owner, "documents")))).flat();
  const files: string[] = [];
  for (const folder of [...earlier, ...setAside])
    files.push(...(await namesIn(folder)).map((name) => join(folder, name)));
  if (files.length === 0) return [];
  return readCorpus(writer, async ({ shards }) => {
    const documents = rowsIn(writer.corpus, "documents", shards);
    const hashes = await writer.database.all<{ id: string }>(
      sql`SELECT content_hash AS id FROM ${documents} GROUP BY content_hash HAVING bool_and(document_id IN (${ids}))`,
    );
    if (hashes.length === 0) return [];
    const found = new Set<string>();
    for (const file of files) {
      const rows = await tryQuery<{ id: string }>(
        sql`SELECT document_id AS id FROM ${parquetFiles([file])} WHERE content_hash IN (${queryOf(hashes.map(({ id }) => id))})`,
      );
      for (const { id } of rows ?? []) found.add(id);
    }
    if (found.size === 0) return [];
    const gone = await writer.database.all<{ id: string }>(
      sql`${queryOf([...found])} WHERE id NOT IN (SELECT document_id FROM ${documents})`,
    );
    return gone.map(({ id }) => id);
  });
}

/** The files that other programs, such as sync tools, put among a corpus's shards, and that may hold some documents. */
async function foreignHolders(corpus: string, ids: Sql): Promise<string[]> {
  const holders: string[] = [];
  for (const table of TABLES) {
    for (const name of await namesIn(join(corpus, table))) {
      // macOS keeps a file's attributes, and none of its content, under `._` and its name.
      if (SHARD_FILE.test(name) || !name.includes(".parquet") || name.startsWith("._")) continue;
      const path = join(corpus, table, name);
      const rows = await tryQuery(
        sql`SELECT 1 FROM ${parquetFiles([path])} WHERE document_id IN (${ids}) LIMIT 1`,
      );
      if (rows?.length !== 0) holders.push(path);
    }
  }
  return holders;
}

async function copiesOf(corpus: string): Promise<Copies> {
  const store = dirname(corpus);
  const copies: Copies = { sound: [], damagedEarlier: [], damagedDrafts: [] };
  const { proved, presumed } = await familyOf(store, basename(corpus));
  for (const name of [basename(corpus), ...proved, ...presumed]) {
    const folder = join(store, name);
    if (folder !== corpus) copies[(await isSound(folder)) ? "sound" : "damagedEarlier"].push(folder);
    for (const draft of await namesIn(join(folder, REPARSE_FOLDER))) {
      const path = join(folder, REPARSE_FOLDER, draft);
      if (await isCorpus(path)) copies[(await isSound(path)) ? "sound" : "damagedDrafts"].push(path);
    }
  }
  return copies;
}

async function isSound(corpus: string): Promise<boolean> {
  try {
    await checkCorpus(corpus, "checksums");
    return true;
  } catch (error) {
    if (!hasCode(error, "STORE_DAMAGED")) throw error;
    return false;
  }
}

function idsIn(writer: CorpusWriter, ids: Sql): Promise<string[]> {
  return readCorpus(writer, async ({ shards }) => {
    const rows = await writer.database.all<{ id: string }>(
      sql`SELECT document_id AS id FROM ${rowsIn(writer.corpus, "documents", shards)} WHERE document_id IN (${ids})`,
    );
    return rows.map(({ id }) => id);
  });
}

async function eraseFromCopies(writer: CorpusWriter, copies: Copies, ids: Sql): Promise<void> {
  for (const draft of copies.damagedDrafts) await discardDraft(writer, draft);
  for (const corpus of copies.sound) {
    await recover({ ...writer, corpus });
    await removeDocuments({ ...writer, corpus }, ids);
  }
}
