import type { Lexicon } from "../../lexicon/lexicon.js";
import { sha256 } from "../../sha256.js";
import type { Database } from "../database.js";
import { randomName } from "../files.js";
import type { Manifest } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import { currentRowsIn, type Table } from "../tables.js";
import { scheduler } from "./scheduler.js";

/** Runs one caller's statements on a snapshot. */
export interface Reader {
  snapshot: Snapshot;
  all<Row>(statement: Sql): Promise<Row[]>;
  /** Keeps a statement's rows in a table for as long as `use` runs, so that several statements can read them. */
  withTable<T>(statement: Sql, use: (table: Sql) => Promise<T>): Promise<T>;
}

/** A corpus as one manifest has it. It never changes, so what is computed from it can be cached. */
export class Snapshot {
  readonly #cache = new Map<string, Promise<unknown>>();
  /** A hash of its shards' names, which are never used again. A manifest's number will not do: a corpus that is made anew starts at 1. */
  readonly version: string;

  constructor(
    readonly folder: string,
    readonly manifest: Manifest,
    readonly lexicon: Lexicon,
    private readonly database: Database,
  ) {
    this.version = sha256(manifest.shards.map(({ name }) => name).join(" ")).slice(0, 16);
  }

  /** Whether a later state has only added to this one, so that all its files are there and none of its documents was deleted. */
  isPartOf(later: Snapshot): boolean {
    const names = new Set(later.manifest.shards.map(({ name }) => name));
    return this.manifest.shards.every(({ name }) => names.has(name));
  }

  /** A table's rows, each with a `document_key` to join and group by. It means nothing outside this snapshot. */
  table(table: Table): Sql {
    const { formatVersion, shards } = this.manifest;
    const most = shards.reduce((largest, { documents }) => Math.max(largest, documents), 0);
    const key =
      formatVersion === 1 || most === 0 ? "document_id" : `file_index::BIGINT * ${most} + document_number`;
    return sql`(SELECT *, ${raw(key)} AS document_key FROM ${currentRowsIn(this.folder, table, this.manifest)})`;
  }

  /** The readers of one signal count as one caller when the scheduler gives out turns. */
  reader(signal?: AbortSignal): Reader {
    const caller = signal ?? {};
    const run = <Row>(statement: Sql, abort?: AbortSignal): Promise<Row[]> =>
      scheduler.run((stop) => this.database.all<Row>(statement, stop), caller, abort);
    return {
      snapshot: this,
      all: (statement) => run(statement, signal),
      async withTable(statement, use) {
        const table = raw(`temporary_${randomName()}`);
        try {
          await run(sql`CREATE OR REPLACE TABLE ${table} AS ${statement}`, signal);
          return await use(table);
        } finally {
          await run(sql`DROP TABLE IF EXISTS ${table}`);
        }
      },
    };
  }

  /** Computes a value once for all who ask under its name. They share it, so none of them can abort it. */
  cached<Value>(name: string, compute: (reader: Reader) => Promise<Value>): Promise<Value> {
    if (!this.#cache.has(name)) {
      const value = compute(this.reader());
      value.catch(() => this.#cache.delete(name));
      this.#cache.set(name, value);
    }
    return this.#cache.get(name) as Promise<Value>;
  }
}
