import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { exists, flush, randomName } from "../files.js";
import { PENDING_FOLDER } from "../layout.js";
import { parquetFiles, raw, type Sql, sql } from "../sql.js";
import type { CorpusWriter } from "../write/staging.js";
import { PARQUET } from "../write/write-shard.js";
import { PIPED } from "./sources.js";

const IS_PIPED = sql`source = ${PIPED} AND id_origin = 'content'`;

/**
 * Piped records without ids count each time that they come. So that the same input can still finish a run that was
 * cut short, a run lists their ids until it ends, in a file named by a hash of them all.
 */
export class PipedRun {
  private constructor(
    private readonly writer: CorpusWriter,
    /** Undefined if the run has no such records. */
    private readonly file: string | undefined,
  ) {}

  /** It reads the table `entries`, whose copies must not be numbered yet. */
  static async of(writer: CorpusWriter): Promise<PipedRun> {
    const [row] = await writer.database.all<{ hash: string | null }>(
      sql`SELECT hex(bit_xor(md5_number(id || ' ' || number))) AS hash FROM entries WHERE ${IS_PIPED}`,
    );
    return new PipedRun(
      writer,
      row!.hash === null ? undefined : join(writer.corpus, PENDING_FOLDER, `piped-${row!.hash}`),
    );
  }

  /** A query for the ids that an unfinished run gave to the same input. */
  async earlierIds(): Promise<Sql> {
    return this.file !== undefined && (await exists(this.file))
      ? sql`SELECT id FROM ${parquetFiles([this.file])}`
      : raw("SELECT '' WHERE false");
  }

  async begin(): Promise<void> {
    if (this.file === undefined) return;
    const draft = join(this.writer.folder, randomName());
    await this.writer.database.all(sql`COPY (SELECT id FROM plan WHERE ${IS_PIPED}) TO ${draft} ${PARQUET}`);
    await flush(draft);
    await mkdir(dirname(this.file), { recursive: true });
    await rename(draft, this.file);
  }

  async end(): Promise<void> {
    if (this.file !== undefined) await rm(this.file, { force: true });
  }
}
