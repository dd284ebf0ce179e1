import { resolve } from "node:path";
import { FramespanError } from "../../errors.js";
import { raw } from "../sql.js";
import type { CorpusWriter } from "../write/staging.js";
import type { IndexOptions } from "./options.js";

/**
 * Refuses a table whose ids only number its rows, if each row would replace another text from another file. It is then
 * a different table, such as next month's, and no newer export. It reads the table `plan`.
 */
export async function checkRowNumbers(
  { database }: CorpusWriter,
  { store, prune }: IndexOptions,
): Promise<void> {
  if (prune) return;
  const [clash] = await database.all<{ place: string; other: string; count: number }>(
    raw(`SELECT arg_min(place, number) AS place, min(other_source) AS other, count(other_source)::DOUBLE AS count
      FROM (SELECT *, TRY_CAST(id AS BIGINT) AS row FROM plan WHERE id_origin = 'given') GROUP BY source
      HAVING count(row) = count(*) AND min(row) IN (0, 1) AND max(row) = min(row) + count(*) - 1
        AND count(other_source) > 1 AND count(other_source) = count(*) FILTER (is_stored)
      ORDER BY source LIMIT 1`),
  );
  if (!clash) return;
  throw new FramespanError(
    "INVALID_OPTION",
    `From ${clash.place} on, the ids only number the rows, and would replace other texts from ${resolve(store, clash.other)} (such records: ${clash.count}). Nothing was changed. Give --id-prefix to keep both, or --prune to replace them.`,
  );
}
