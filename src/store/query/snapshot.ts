import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Database } from "../database.js";
import { randomName } from "../files.js";
import type { Manifest } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import { rowsIn, type Table } from "../tables.js";

/** A corpus as one manifest has it. It never changes, so what is worked out from it can be kept. */
export class Snapshot {
  readonly #kept = new Map<string, Promise<unknown>>();

  constructor(
    readonly folder: string,
    readonly manifest: Manifest,
    readonly lexicon: Lexicon,
    private readonly database: Database,
  ) {}

  table(table: Table): Sql {
    return rowsIn(this.folder, table, this.manifest.shards);
  }

  all<Row>(statement: Sql, signal?: AbortSignal): Promise<Row[]> {
    return this.database.all<Row>(statement, signal);
  }

  /** Keeps a statement's rows for as long as `use` runs, so that several others can read them. */
  async holding<T>(
    statement: Sql,
    signal: AbortSignal | undefined,
    use: (table: Sql) => Promise<T>,
  ): Promise<T> {
    const table = raw(`held_${randomName()}`);
    try {
      await this.all(sql`CREATE TABLE ${table} AS ${statement}`, signal);
      return await use(table);
    } finally {
      await this.all(sql`DROP TABLE IF EXISTS ${table}`);
    }
  }

  /** Runs a statement once for all who ask under its name. */
  kept<Row>(name: string, statement: Sql): Promise<Row[]> {
    if (!this.#kept.has(name)) {
      const rows = this.all(statement);
      rows.catch(() => this.#kept.delete(name));
      this.#kept.set(name, rows);
    }
    return this.#kept.get(name) as Promise<Row[]>;
  }
}

/** One caller's reading of a snapshot. */
export interface Reading {
  snapshot: Snapshot;
  all<Row>(statement: Sql): Promise<Row[]>;
  holding<T>(statement: Sql, use: (table: Sql) => Promise<T>): Promise<T>;
}
