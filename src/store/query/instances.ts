import { z } from "zod";
import { allOf, raw, type Sql, sql } from "../sql.js";
import type { Checked } from "./arguments.js";
import type { DetailOptions, Place } from "./details.js";
import { type CorpusInstance, parsedAt } from "./instance-details.js";
import { Matches } from "./matches.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import { settingsAt } from "./sentences.js";
import type { Reader } from "./snapshot.js";

const KEY = raw("document_id, sentence, instance");

/** A cursor is a document's id and a place in it, so neither new shards nor compaction move it. */
const cursorSchema = z.tuple([z.string(), z.int32()]);

type InstanceKey = Place<"sentence" | "instance">;

export interface InstanceOptions extends DetailOptions {
  /**
   * With false, `totalCount` is left at 0, which saves a pass over the rows.
   * @internal
   */
  countsAll?: boolean | undefined;
}

async function instancesAt(reader: Reader, keys: readonly InstanceKey[], options: DetailOptions) {
  const [parsed, settings] = await Promise.all([
    parsedAt(reader, "instance", keys, options.offsets),
    settingsAt(reader, keys, options),
  ]);
  return keys.map((key, at): CorpusInstance => ({ ...settings[at]!, index: key.instance, ...parsed[at]! }));
}

export async function instancePage(
  reader: Reader,
  { where, first, after }: Checked<"instances">,
  { offsets = "utf16", countsAll = true, metadata }: InstanceOptions,
): Promise<Page<CorpusInstance> & { totalCount: number }> {
  const matches = await Matches.of(reader.snapshot, where);
  const condition = after === undefined ? undefined : follows(after);
  async function pageOf(all: Sql, rest: Sql) {
    const [keys, totals] = await Promise.all([
      reader.all<InstanceKey>(
        sql`SELECT ${KEY} FROM ${rest} ORDER BY document_id, instance LIMIT ${first === undefined ? null : first + 1}`,
      ),
      countsAll ? reader.all<{ count: number }>(sql`SELECT count(*)::DOUBLE AS count FROM ${all}`) : [],
    ]);
    const nodes = await instancesAt(reader, keys.slice(0, first), { offsets, metadata });
    return {
      edges: nodes.map((node) => ({ cursor: cursorOf([node.document.documentId, node.index]), node })),
      hasNextPage: keys.length > nodes.length,
      totalCount: totals[0]?.count ?? 0,
    };
  }
  // A filter that joins tables is slow, so the page and the total share one run of it.
  return countsAll && (where.roles || where.withFrames)
    ? reader.withTable(sql`SELECT ${KEY} FROM ${matches.instances()}`, (table) =>
        pageOf(table, sql`${table} WHERE ${allOf([condition])}`),
      )
    : pageOf(matches.instances(), matches.instances(condition));
}

function follows(cursor: string): Sql {
  const [id, instance] = readCursor(cursorSchema, cursor);
  return sql`document_id >= ${id} AND (document_id > ${id} OR instance > ${instance})`;
}

/**
 * A page of the instances in a seeded random order. They are sorted by a hash of the seed and their place, so a
 * sample depends on neither the shards nor DuckDB's release. The hash is the cursor.
 */
export async function samplePage(
  reader: Reader,
  { where, first, seed, after = "" }: Checked<"sample"> & { after?: string | undefined },
  { offsets = "utf16", metadata }: InstanceOptions,
): Promise<Page<CorpusInstance>> {
  const matches = await Matches.of(reader.snapshot, where);
  const keys = await reader.all<InstanceKey & { hash: string }>(
    sql`SELECT ${KEY}, md5(${`${seed} `} || instance || ' ' || document_id) AS hash FROM ${matches.instances()}
      WHERE ${allOf([after !== "" && sql`hash > ${after}`])} ORDER BY hash LIMIT ${first + 1}`,
  );
  const nodes = await instancesAt(reader, keys.slice(0, first), { offsets, metadata });
  return {
    edges: nodes.map((node, index) => ({ cursor: keys[index]!.hash, node })),
    hasNextPage: keys.length > nodes.length,
  };
}
