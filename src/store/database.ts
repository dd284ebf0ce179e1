import {
  type DuckDBConnection,
  DuckDBInstance,
  type DuckDBResult,
  type DuckDBValue,
  listValue,
} from "@duckdb/node-api";
import { FramespanError } from "../errors.js";
import { raw, type Sql } from "./sql.js";

/** Milliseconds between the interrupts of an aborted statement. */
const INTERRUPT_INTERVAL = 5;

/** DuckDB in memory. It holds no data and no lock, and downloads nothing. */
export class Database {
  #isClosed = false;
  /** How many connections are being made on other threads. */
  #connecting = 0;

  private constructor(private readonly instance: DuckDBInstance) {}

  static async open(settings: Record<string, string>): Promise<Database> {
    const offline = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };
    return new Database(await DuckDBInstance.create(":memory:", { ...offline, ...settings }));
  }

  /** Runs a statement on a connection of its own. Counts must be cast to `DOUBLE` to come as numbers. */
  async all<Row>(statement: Sql, signal?: AbortSignal): Promise<Row[]> {
    const connection = await this.#connect();
    // DuckDB forgets an interrupt each time that it begins a step of a statement: parsing, planning, running.
    // So the interrupt is repeated until the statement ends.
    let interrupting: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      interrupting = setInterval(() => connection.interrupt(), INTERRUPT_INTERVAL);
    };
    signal?.addEventListener("abort", interrupt);
    try {
      signal?.throwIfAborted();
      const result = await connection.run(...bound(statement));
      const rows: Row[] = [];
      // Rows are converted a chunk at a time, so that a large result does not block the event loop.
      for await (const chunk of chunksOf<Row>(result)) {
        signal?.throwIfAborted();
        rows.push(...chunk);
      }
      return rows;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", interrupt);
      clearInterval(interrupting);
      connection.closeSync();
    }
  }

  async *stream<Row>(statement: Sql): AsyncGenerator<Row> {
    const connection = await this.#connect();
    try {
      for await (const chunk of chunksOf<Row>(await connection.stream(...bound(statement)))) yield* chunk;
    } finally {
      connection.closeSync();
    }
  }

  /** Statements that have begun go on to their end, and later ones are refused. */
  close(): void {
    this.#isClosed = true;
    this.#freeIfDone();
  }

  async #connect(): Promise<DuckDBConnection> {
    if (this.#isClosed) throw new FramespanError("STORE_CLOSED", "The store has been closed.");
    this.#connecting++;
    try {
      return await this.instance.connect();
    } finally {
      this.#connecting--;
      this.#freeIfDone();
    }
  }

  /** A connection keeps its database alive, but to free the instance while one is being made would crash the process. */
  #freeIfDone(): void {
    if (this.#isClosed && this.#connecting === 0) this.instance.closeSync();
  }
}

/**
 * DuckDB's client drops a byte-order mark from the start of a string, which would shift a text against its offsets.
 * So such a column is selected with a space before it, which `unguarded` takes off again.
 */
export function guarded(column: string): Sql {
  return raw(`' ' || ${column} AS ${column}`);
}

export function unguarded(value: string): string {
  return value.slice(1);
}

/** Frees the result afterwards, since the garbage collector does not see how much memory it holds. */
async function* chunksOf<Row>(result: DuckDBResult): AsyncGenerator<Row[]> {
  try {
    yield* result.yieldRowObjectJs() as AsyncIterable<Row[]>;
  } finally {
    result.closeSync();
  }
}

function bound(statement: Sql): [text: string, values: DuckDBValue[]] {
  const [text, values] = statement.compile();
  return [text, values.map((value) => (Array.isArray(value) ? listValue(value) : value))];
}
