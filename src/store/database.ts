import { DuckDBInstance, type DuckDBValue, listValue } from "@duckdb/node-api";
import type { Sql } from "./sql.js";

/** DuckDB in memory. It holds no data and no lock, and downloads nothing. */
export class Database {
  private constructor(private readonly instance: DuckDBInstance) {}

  static async open(settings: Record<string, string>): Promise<Database> {
    const offline = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };
    return new Database(await DuckDBInstance.create(":memory:", { ...offline, ...settings }));
  }

  /** Runs a statement on a connection of its own. Counts must be cast to `DOUBLE` to come as numbers. */
  async all<Row>(statement: Sql, signal?: AbortSignal): Promise<Row[]> {
    const connection = await this.instance.connect();
    const interrupt = (): void => connection.interrupt();
    signal?.addEventListener("abort", interrupt);
    try {
      signal?.throwIfAborted();
      return (await connection.runAndReadAll(...bound(statement))).getRowObjectsJS() as Row[];
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", interrupt);
      connection.closeSync();
    }
  }

  async *stream<Row>(statement: Sql): AsyncGenerator<Row> {
    const connection = await this.instance.connect();
    try {
      const result = await connection.stream(...bound(statement));
      try {
        for await (const rows of result.yieldRowObjectJs()) yield* rows as Row[];
      } finally {
        result.closeSync();
      }
    } finally {
      connection.closeSync();
    }
  }

  close(): void {
    this.instance.closeSync();
  }
}

function bound(statement: Sql): [text: string, values: DuckDBValue[]] {
  const [text, values] = statement.compile();
  return [text, values.map((value) => (Array.isArray(value) ? listValue(value) : value))];
}
