import { z } from "zod";
import { allOf, raw, type Sql, sql } from "../sql.js";
import type { Checked } from "./arguments.js";
import type { DetailOptions, Place } from "./details.js";
import { type CorpusInstance, type Parsed, parsedAt } from "./instance-details.js";
import type { Layer } from "./layers.js";
import { Matches } from "./matches.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import { type Setting, settingsAt } from "./sentences.js";
import type { Reader } from "./snapshot.js";

/** A cursor is a document's id and a place in it, so neither new shards nor compaction move it. */
const cursorSchema = z.tuple([z.string(), z.int32()]);

export interface InstanceOptions extends DetailOptions {
  /**
   * With false, `totalCount` is left at 0, which saves a pass over the rows.
   * @internal
   */
  countsAll?: boolean | undefined;
}

/** The instances or the predicates at some places, with their sentences and documents. */
export async function storedAt<Name extends Layer>(
  reader: Reader,
  layer: Name,
  keys: readonly (Place<"sentence"> & Place<Name>)[],
  options: DetailOptions,
): Promise<(Parsed[Name] & Setting & { index: number })[]> {
  const [parsed, settings] = await Promise.all([
    parsedAt(reader, layer, keys, options.offsets),
    settingsAt(reader, keys, options),
  ]);
  return keys.map((key, at) => ({ ...settings[at]!, index: key[layer], ...parsed[at]! }));
}

/** A page of the instances or of the predicates that a filter allows. */
export async function wordPage<Name extends Layer>(
  reader: Reader,
  layer: Name,
  { where, ...paging }: Checked<"instances">,
  options: InstanceOptions,
) {
  const matches = await Matches.of(reader, where, layer);
  const joins = Boolean(where.roles || where.withFrames || where.anyRole || where.words);
  const rows = sql`(SELECT document_id, sentence, ${raw(layer)} FROM ${matches.own(layer)})`;
  return textOrderPage(
    reader,
    { rows, place: layer, isSlow: joins },
    paging,
    options,
    (keys: (Place<"sentence"> & Place<Name>)[]) => storedAt(reader, layer, keys, options),
  );
}

interface Listed {
  /** A row for each item, with its `document_id` and few other columns. */
  rows: Sql;
  /** The column that orders the items of one document. */
  place: string;
  /** Whether the rows are slow to select, so that the page and the total should share one run. */
  isSlow: boolean;
}

/** A page of some items, by document id and then in the order of the text. */
export function textOrderPage<Key extends { document_id: string }, Node>(
  reader: Reader,
  { rows, place, isSlow }: Listed,
  { first, after }: Pick<Checked<"instances">, "first" | "after">,
  options: InstanceOptions,
  nodesAt: (keys: Key[]) => Promise<Node[]>,
): Promise<Page<Node> & { totalCount: number }> {
  const { countsAll = true } = options;
  const condition = allOf([after !== undefined && follows(after, place)]);
  // An empty page needs to know only whether there is any row.
  const order = raw(first === 0 ? "" : `ORDER BY document_id, ${place}`);
  async function pageOf(table: Sql) {
    const [keys, totals] = await Promise.all([
      reader.all<Key & Record<string, unknown>>(
        sql`FROM ${table} WHERE ${condition} ${order} LIMIT ${first === undefined ? null : first + 1}`,
      ),
      countsAll ? reader.all<{ count: number }>(sql`SELECT count(*)::DOUBLE AS count FROM ${table}`) : [],
    ]);
    const nodes = await nodesAt(keys.slice(0, first));
    return {
      edges: nodes.map((node, at) => ({ cursor: cursorOf([keys[at]!.document_id, keys[at]![place]]), node })),
      hasNextPage: keys.length > nodes.length,
      totalCount: totals[0]?.count ?? 0,
    };
  }
  return countsAll && isSlow ? reader.withTable(sql`FROM ${rows}`, pageOf) : pageOf(rows);
}

function follows(cursor: string, place: string): Sql {
  const [id, number] = readCursor(cursorSchema, cursor);
  return sql`document_id >= ${id} AND (document_id > ${id} OR ${raw(place)} > ${number})`;
}

/**
 * A page of the instances in a seeded random order. They are sorted by a hash of the seed and their place, so a
 * sample depends on neither the shards nor DuckDB's release. The hash is the cursor.
 */
export async function samplePage(
  reader: Reader,
  { where, first, seed, after = "" }: Checked<"sample"> & { after?: string | undefined },
  options: InstanceOptions,
): Promise<Page<CorpusInstance>> {
  const matches = await Matches.of(reader, where, "instance");
  const keys = await reader.all<Place<"sentence" | "instance"> & { hash: string }>(
    sql`SELECT document_id, sentence, instance, md5(${`${seed} `} || instance || ' ' || document_id) AS hash FROM ${matches.own("instance")}
      WHERE ${allOf([after !== "" && sql`hash > ${after}`])} ORDER BY hash LIMIT ${first + 1}`,
  );
  const nodes = await storedAt(reader, "instance", keys.slice(0, first), options);
  return {
    edges: nodes.map((node, index) => ({ cursor: keys[index]!.hash, node })),
    hasNextPage: keys.length > nodes.length,
  };
}
