import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isIn, raw, sql } from "../sql.js";
import type { CorpusWriter } from "../write/staging.js";
import type { IndexOptions } from "./options.js";
import type { PipedRun } from "./piped-run.js";
import { PIPED } from "./sources.js";
import type { Spool } from "./spool.js";

/** The source of what other runs piped. No entry has it. */
const PIPED_BEFORE = "";

/**
 * Equal records with no id are each a document, in one file or in several. This gives them the ids `hash`, `hash-2`
 * and so on in the table `entries`. A file keeps the ids that it has in `stored`, and its other copies take the lowest
 * that are free. The id of a record that has left its file, or whose file is gone, is free, so a record that moves keeps it.
 * Piped records are new ones, unless an unfinished run has stored them already or `prune` is given.
 */
export async function numberCopies(
  { database }: CorpusWriter,
  spool: Spool,
  pipedRun: PipedRun,
  { store, limit, prune = false }: IndexOptions,
): Promise<void> {
  const owner = sql`if(source <> ${PIPED} OR ${prune} OR id IN (${await pipedRun.earlierIds()}), source, ${PIPED_BEFORE})`;
  await database.all(
    sql`CREATE TABLE claims AS
    WITH new AS (SELECT number, id AS hash, source, row_number() OVER (PARTITION BY id, source ORDER BY number) AS turn
        FROM entries WHERE id_origin = 'content'),
      old AS (SELECT *, row_number() OVER (PARTITION BY hash, source ORDER BY length(id), id) AS turn
        FROM (SELECT id, ${owner} AS source, regexp_replace(id, '-[0-9]{1,15}$', '') AS hash FROM stored WHERE id_origin = 'content')
        WHERE hash IN (SELECT hash FROM new))
    SELECT hash, source, number, id FROM new FULL JOIN old USING (hash, source, turn)`,
  );
  const unmatched = await database.all<{ source: string; is_whole: boolean }>(
    sql`SELECT source, source IN (SELECT source FROM entries) AND
        source NOT IN (SELECT source FROM ${await spool.spoilt.table({ source: "VARCHAR" })}) AS is_whole
      FROM (SELECT DISTINCT source FROM claims WHERE number IS NULL)`,
  );
  const left = unmatched
    .filter(({ source }) => source !== PIPED && source !== PIPED_BEFORE)
    .filter(
      ({ source, is_whole }) => (is_whole && limit === undefined) || !existsSync(resolve(store, source)),
    )
    .map(({ source }) => source);
  await database.all(sql`DELETE FROM claims WHERE number IS NULL AND ${isIn(raw("source"), left)}`);
  await database.all(
    raw(`CREATE OR REPLACE TABLE entries AS
    WITH copies AS (SELECT hash, copy, if(copy > 1, hash || '-' || copy, hash) AS id
        FROM (SELECT hash, row_number() OVER (PARTITION BY hash) AS copy FROM claims)),
      free AS (SELECT hash, id, row_number() OVER (PARTITION BY hash ORDER BY copy) AS turn FROM copies ANTI JOIN claims USING (id)),
      waiting AS (SELECT hash, number, row_number() OVER (PARTITION BY hash ORDER BY number) AS turn FROM claims WHERE id IS NULL),
      ids AS (SELECT number, id FROM claims WHERE id IS NOT NULL UNION ALL SELECT number, id FROM waiting JOIN free USING (hash, turn))
    SELECT entries.* REPLACE (coalesce(ids.id, entries.id) AS id) FROM entries LEFT JOIN ids USING (number)`),
  );
  await database.all(raw("DROP TABLE claims"));
}
