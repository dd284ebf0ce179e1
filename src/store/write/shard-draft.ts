import { join } from "node:path";
import { randomName } from "../files.js";
import type { Shard } from "../manifest.js";
import { type Sql, sql } from "../sql.js";
import { COLUMNS, TABLES, type Table } from "../tables.js";
import { type Row, RowFile } from "./row-file.js";
import type { Staging } from "./staging.js";
import { writeShard } from "./write-shard.js";

/** A shard whose rows are still coming. A document counts once it has its row in `documents`, so write that last. */
export class ShardDraft {
  readonly #files: Record<Table, RowFile>;

  constructor(private readonly staging: Staging) {
    const name = randomName();
    const files = TABLES.map((table) => [table, new RowFile(join(staging.folder, table, `${name}.jsonl`))]);
    this.#files = Object.fromEntries(files);
  }

  async add(rows: Partial<Record<Table, readonly Row[]>>): Promise<void> {
    for (const table of TABLES) if (rows[table]) await this.#files[table].add(rows[table]);
  }

  rowsOf(table: Table): Promise<Sql> {
    return this.#files[table].table(COLUMNS[table]);
  }

  async seal(): Promise<Shard> {
    const whole = sql`SELECT document_id FROM ${await this.rowsOf("documents")}`;
    return writeShard(
      this.staging,
      async (table) => sql`${await this.rowsOf(table)} WHERE document_id IN (${whole})`,
    );
  }

  async remove(): Promise<void> {
    await Promise.all(TABLES.map((table) => this.#files[table].remove()));
  }
}
