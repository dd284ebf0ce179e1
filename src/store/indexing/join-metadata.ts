import { basename } from "node:path";
import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { invalidOption } from "../../parser/options.js";
import { validate } from "../../validate.js";
import type { Shard } from "../manifest.js";
import { storedEntries } from "../reparse/stored-entries.js";
import { sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { commit } from "../write/commit.js";
import { entryRows } from "../write/entry.js";
import { withWriter } from "../write/open-writer.js";
import { ShardDraft } from "../write/shard-draft.js";
import type { CorpusWriter } from "../write/staging.js";
import { writeShard } from "../write/write-shard.js";
import { MetadataTable, type TableOptions, tableOptions } from "./metadata-table.js";
import { indexOptions } from "./options.js";

export interface JoinOptions extends TableOptions {
  store: string;
  corpus: string;
  /** The table's file. */
  metadata: string;
  /** A field, or `id`. If the table's column has another name, `FIELD=COLUMN`. */
  on: string;
}

const joinOptions = indexOptions
  .pick({ store: true, corpus: true })
  .extend({ ...tableOptions.shape, metadata: z.string(), on: z.string() });

/** Adds a table's columns to the metadata of a corpus's documents, with no model. Gives how many documents changed. */
export async function joinMetadata(options: JoinOptions): Promise<number> {
  const { store, corpus, metadata, on } = validate(joinOptions, options, invalidOption);
  const table = await MetadataTable.read(metadata, on, options);
  return withWriter(store, corpus, (writer) => joinStored(writer, table, (note) => options.onNote?.(note)));
}

/** Joins a table to every document of a corpus in one commit, and tells what matched nothing. */
export async function joinStored(
  writer: CorpusWriter,
  table: MetadataTable,
  onNote: (note: string) => void,
): Promise<number> {
  let changed = 0;
  await commit(writer, async (manifest) => {
    const change = { removed: [] as Shard[], rewritten: [] as Shard[] };
    // That format cannot record which fields were joined, so the next `index` would erase them unasked.
    if (manifest.formatVersion === 1) {
      throw new FramespanError(
        "REPARSE_NEEDED",
        `The corpus "${basename(writer.corpus)}" is of release 1.0. Before you add a table to it, run "framespan store reparse --corpus ${basename(writer.corpus)}".`,
      );
    }
    table.restart();
    changed = 0;
    for (const shard of manifest.shards) {
      const draft = new ShardDraft(writer);
      const stored = {
        folder: writer.corpus,
        name: shard.name,
        formatVersion: manifest.formatVersion,
        damaged: [],
      };
      const before = changed;
      const ids = sql`SELECT document_id FROM ${rowsIn(writer.corpus, "documents", [shard])}`;
      for await (const entry of storedEntries(writer.database, stored, ids, () => {})) {
        const joined = table.join(entry);
        if (joined.metadata === entry.metadata) continue;
        await draft.add(entryRows(joined, manifest));
        changed++;
      }
      if (changed === before) continue;
      change.removed.push(shard);
      change.rewritten.push(await withMetadata(writer, shard, draft));
      await draft.remove();
    }
    if (manifest.shards.length > 0) table.expectField();
    return changed > 0 ? change : undefined;
  });
  for (const note of table.notes()) onNote(note);
  return changed;
}

/** Writes a shard again, with the metadata that a draft has for some of its documents. */
async function withMetadata(writer: CorpusWriter, shard: Shard, draft: ShardDraft): Promise<Shard> {
  const [documents, metadata] = [await draft.rowsOf("documents"), await draft.rowsOf("metadata")];
  return writeShard(writer, (table) => {
    const rows = rowsIn(writer.corpus, table, [shard]);
    if (table === "documents") {
      return sql`(SELECT old.* REPLACE (coalesce(new.metadata, old.metadata) AS metadata, if(new.document_id IS NULL, old.given, new.given) AS given)
          FROM ${rows} AS old LEFT JOIN ${documents} AS new ON old.document_id = new.document_id)`;
    }
    if (table !== "metadata") return rows;
    return sql`(FROM ${rows} ANTI JOIN ${documents} USING (document_id) UNION ALL BY NAME FROM ${metadata})`;
  });
}
