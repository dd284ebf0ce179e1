import { basename, dirname, join } from "node:path";
import { FramespanError } from "../errors.js";
import { quoted } from "../fields/options.js";
import { hasCode, namesIn } from "./files.js";
import { checkCorpus } from "./health/check.js";
import { REPARSE_FOLDER } from "./layout.js";
import { isCorpus } from "./manifest.js";
import { eraseFromSetAside, searchSetAside } from "./repair/set-aside.js";
import { discardDraft } from "./reparse/draft.js";
import { earlierParsesOf } from "./reparse/earlier-parses.js";
import { type Sql, sql, tableOf } from "./sql.js";
import { rowsIn } from "./tables.js";
import { removeDocuments } from "./write/changes.js";
import { readCorpus, recover } from "./write/commit.js";
import { withWriter } from "./write/open-writer.js";
import { type CorpusWriter, silentWriters } from "./write/staging.js";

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
    const wanted = sql`FROM ${tableOf(
      ids.map((id) => ({ id })),
      ["id"],
    )}`;
    const before = await copiesOf(writer.corpus);
    const owners = [writer.corpus, ...before.sound, ...before.damagedEarlier];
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
    const staging = dirname(writer.folder);
    const silent = (await silentWriters(staging)).filter((name) => name !== basename(writer.folder));
    remains.push(...after.damagedEarlier, ...silent.map((name) => join(staging, name)));
    if (remains.length === 0) return;
    throw new FramespanError(
      "BYTES_REMAIN",
      `The documents are gone from the corpus "${corpus}", but their bytes may remain in files that are damaged or that a stopped writer left. Remove these to be sure: ${remains.join(", ")}`,
    );
  });
}

async function copiesOf(corpus: string): Promise<Copies> {
  const store = dirname(corpus);
  const copies: Copies = { sound: [], damagedEarlier: [], damagedDrafts: [] };
  // Earlier parses may have been parsed again in their turn. A set visits what is added to it on the way.
  const family = new Set([basename(corpus)]);
  for (const name of family) {
    for (const earlier of await earlierParsesOf(store, name)) family.add(earlier);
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
