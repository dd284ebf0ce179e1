import { rename } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../errors.js";
import { quoted } from "../fields/options.js";
import { corpusFolder, findStore } from "./layout.js";
import { expectManifest, manifestNames } from "./manifest.js";
import { sql, tableOf } from "./sql.js";
import { rowsIn } from "./tables.js";
import { removeDocuments } from "./write/changes.js";
import { commit, currentManifest } from "./write/commit.js";
import { compact } from "./write/compact.js";
import { withWriter } from "./write/open-writer.js";
import { withStaging } from "./write/staging.js";

/** Removes documents, and their bytes from the disk. If the corpus lacks one of them, none is removed. */
export function deleteDocuments(store: string, corpus: string, ids: readonly string[]): Promise<void> {
  return withWriter(store, corpus, async (writer) => {
    if (ids.length === 0) return;
    const wanted = sql`FROM ${tableOf(
      ids.map((id) => ({ id })),
      ["id"],
    )}`;
    await commit(writer, async ({ shards }) => {
      const stored = sql`SELECT document_id FROM ${rowsIn(writer.corpus, "documents", shards)}`;
      const [unknown] = await writer.database.all<{ id: string }>(
        sql`${wanted} WHERE id NOT IN (${stored}) LIMIT 1`,
      );
      if (!unknown) return undefined;
      throw new FramespanError(
        "INVALID_INPUT",
        `The corpus "${corpus}" has no document with the id ${quoted(unknown.id)}. Nothing was deleted.`,
      );
    });
    await removeDocuments(writer, wanted);
  });
}

/** Removes a corpus in one step, even one whose manifest is damaged. */
export async function deleteCorpus(path: string, corpus: string): Promise<void> {
  const store = await findStore(path);
  const folder = corpusFolder(store, corpus);
  if ((await manifestNames(folder)).length === 0) await expectManifest(store, corpus);
  await withStaging(store, (staging) => rename(folder, join(staging.folder, "deleted")));
}

/** Merges a corpus's small shards, and says how many it had and has. */
export function compactCorpus(store: string, corpus: string): Promise<{ before: number; after: number }> {
  return withWriter(store, corpus, async (writer) => {
    const before = (await currentManifest(writer)).shards.length;
    await compact(writer, "all");
    return { before, after: (await currentManifest(writer)).shards.length };
  });
}
