// The slips that would put the records of a corpus into it a second time, under other ids.
import { resolve } from "node:path";
import { FramespanError } from "../../errors.js";
import { sql } from "../sql.js";
import type { CorpusWriter } from "../write/staging.js";
import type { IndexOptions, Reporter } from "./options.js";
import { PIPED } from "./sources.js";

/** Refuses a file that has lost its ids, and tells of one that mostly repeats another. It reads the tables of `makePlan`. */
export async function checkDoubles(
  { database }: CorpusWriter,
  { store, prune }: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const [lost] = await database.all<{ source: string }>(
    sql`SELECT source FROM stored WHERE id_origin = 'given' AND source <> ${PIPED}
      AND source IN (SELECT source FROM plan GROUP BY source HAVING bool_and(id_origin = 'content'))
      AND content_hash IN (SELECT content_hash FROM plan WHERE NOT is_stored) ORDER BY source LIMIT 1`,
  );
  if (lost && !prune) {
    throw new FramespanError(
      "INVALID_OPTION",
      `The records of ${resolve(store, lost.source)} were indexed with ids and now have none, so each would be counted twice. Give the same --id-field as before, or --prune to replace them.`,
    );
  }
  const repeats = await database.all<{ source: string; count: number }>(
    sql`SELECT source, count(*) FILTER (is_double)::DOUBLE AS count
      FROM (SELECT source, NOT is_stored AND content_hash IN
          (SELECT content_hash FROM stored WHERE id NOT IN (SELECT id FROM plan) AND (source = ${PIPED} OR source NOT IN (SELECT source FROM plan))) AS is_double
        FROM plan WHERE id_origin = 'content')
      GROUP BY source HAVING 2 * count(*) FILTER (is_double) > count(*) ORDER BY source`,
  );
  for (const { source, count } of repeats) {
    reporter.note(
      `Most texts of ${source === PIPED ? "standard input" : resolve(store, source)} are in the corpus already, from another file or run, and count again (such records: ${count}). To replace records with a newer export, index both with --id-field.`,
    );
  }
}
