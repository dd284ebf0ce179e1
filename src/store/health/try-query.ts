import { Database } from "../database.js";
import type { Sql } from "../sql.js";

/**
 * Queries files that may be damaged, and gives undefined if they cannot be decoded. Some decoding errors leave
 * a DuckDB unusable, so each query has its own.
 */
export async function tryQuery<Row>(statement: Sql): Promise<Row[] | undefined> {
  const database = await Database.open({ threads: "1" });
  try {
    return await database.all<Row>(statement);
  } catch {
    return undefined;
  } finally {
    database.close();
  }
}
