import { createReadStream } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { readLines } from "../../files/read-lines.js";
import { jsonFile, type Sql } from "../sql.js";

const BUFFER_LENGTH = 1 << 18;

/** `JSON.stringify` escapes only those surrogates that are not of a pair. */
const LONE_SURROGATE = /\\\\|(\\ud[89a-f]..)/g;

/** JSON that UTF-8 can hold. Half a character becomes U+FFFD, which has the same length. */
export function wellFormedJson(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes("\\ud") ? json.replace(LONE_SURROGATE, (all, lone) => (lone ? "\uFFFD" : all)) : json;
}

/** Some columns as JSON without the braces. Those that many rows repeat are so serialised once, which saves most of the time. */
export function serialised(columns: object): string {
  return wellFormedJson(columns).slice(1, -1);
}

/** An object, or `serialised` columns with commas between. */
export type Row = object | string;

/** Rows on their way to DuckDB, as JSON Lines, so that they need not stay in memory. */
export class RowFile {
  #buffer = "";
  #longest = 0;

  constructor(readonly path: string) {}

  async add(rows: readonly Row[]): Promise<void> {
    for (const row of rows) {
      const line = typeof row === "string" ? `{${row}}` : wellFormedJson(row);
      this.#longest = Math.max(this.#longest, line.length);
      this.#buffer += `${line}\n`;
    }
    if (this.#buffer.length > BUFFER_LENGTH) await this.flush();
  }

  async flush(): Promise<void> {
    await appendFile(this.path, this.#buffer);
    this.#buffer = "";
  }

  /** The rows as a table with these columns. */
  async table(columns: Readonly<Record<string, string>>): Promise<Sql> {
    await this.flush();
    // A code unit takes at most three bytes.
    return jsonFile(this.path, columns, Math.max(3 * this.#longest, BUFFER_LENGTH));
  }

  /** The rows in the order that they were added. */
  async *rows<Item>(): AsyncGenerator<Item> {
    await this.flush();
    for await (const { text } of readLines(createReadStream(this.path, "utf8"), Number.POSITIVE_INFINITY))
      yield JSON.parse(text);
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
