import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { totalOf } from "../manifest.js";
import { allOf, isIn, joined, raw, type Sql, sql, tableOf } from "../sql.js";
import type { Checked } from "./arguments.js";
import { type MetadataEntry, sizeOf } from "./documents.js";
import { type GroupKey, type Groups, groupsOf } from "./groups.js";
import type { Matches } from "./matches.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import type { Reading } from "./snapshot.js";
import type { Units } from "./units.js";

/** The most counts times groups in one answer. */
const MAX_CELLS = 2_000_000;

interface Tally {
  count: number;
  documentCount: number;
  perThousandSentences: number | null;
}

export interface GroupCount extends Tally {
  group: MetadataEntry[];
  sentenceCount: number;
}

export type Count<Key extends string = never> = Record<Key, string> & Tally & { groups: GroupCount[] };

export interface RolePairCount extends Count<"filler" | "otherFiller"> {
  /** Only with `byFrame`. */
  frame?: string;
}

export interface CountPage<Node> extends Page<Node> {
  totalCount: number;
}

export interface CountOptions {
  /**
   * With false, `documentCount` is left at 0, which saves a pass over the rows.
   * @internal
   */
  countsDocuments?: boolean | undefined;
  /**
   * An answer with more counts times groups is refused before it is worked out.
   * @internal
   */
  maxCells?: number | undefined;
}

type Question = Partial<Pick<Checked<"frameCounts">, "groupBy" | "first" | "after">>;

/** Counts some units by their keys, largest first. */
export function countUnits<Key extends string>(
  reading: Reading,
  matches: Matches,
  units: Units<Key>,
  question: Question,
  options: CountOptions,
): Promise<CountPage<Count<Key>>> {
  const count = (rows: Sql) =>
    countRows(reading, matches, { ...units, rows: units.unfold?.(rows) ?? rows }, question, options);
  if (units.isPlain || (!question.groupBy && options.countsDocuments === false)) return count(units.rows);
  const columns = units.unfold ? raw("*") : joined(keyColumns(["document_id", ...units.keys]));
  return reading.holding(sql`SELECT ${columns} FROM ${units.rows}`, count);
}

/** The page is chosen first, and only its keys are counted in detail. */
async function countRows<Key extends string>(
  reading: Reading,
  matches: Matches,
  units: Units<Key>,
  { groupBy, first, after }: Question,
  { countsDocuments = true, maxCells = MAX_CELLS }: CountOptions,
): Promise<CountPage<Count<Key>>> {
  const skipped = after === undefined ? 0 : readCursor(z.int32().min(0), after);
  const [{ top, totalCount }, groups, sentences] = await Promise.all([
    topCounts(reading, units, skipped, first),
    groupBy && groupsOf(reading, matches, groupBy),
    matches.documents
      ? sizeOf(reading, matches.documents).then((size) => size.sentences)
      : totalOf(reading.snapshot.manifest.shards, "sentences"),
  ]);
  if (top.length * (groups?.list.length ?? 0) > maxCells) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${top.length.toLocaleString("en")} counts in ${groups!.list.length.toLocaleString("en")} groups are more than the ${maxCells.toLocaleString("en")} that one answer may have. Ask for the first few.`,
    );
  }
  const detail = (by?: Groups) => detailOf(reading, units, top, by, countsDocuments);
  const [overall, grouped] = await Promise.all([
    countsDocuments ? detail() : undefined,
    groups && detail(groups),
  ]);
  const edges = top.map((row, rank) => {
    const node = {
      ...Object.fromEntries(units.keys.map((key) => [key, units.names?.[Number(row[key])] ?? row[key]])),
      ...tallyOf(sentences, { count: row.count, documents: overall?.(rank, [])?.documents ?? 0 }),
      groups: (groups?.list ?? []).map(({ key, group, sentenceCount }) => ({
        group,
        ...tallyOf(sentenceCount, grouped!(rank, key)),
        sentenceCount,
      })),
    };
    return { cursor: cursorOf(skipped + rank + 1), node: node as Count<Key> };
  });
  return { edges, totalCount, hasNextPage: skipped + edges.length < totalCount };
}

function tallyOf(sentences: number, { count, documents } = { count: 0, documents: 0 }): Tally {
  return {
    count,
    documentCount: documents,
    perThousandSentences: sentences > 0 ? (1000 * count) / sentences : null,
  };
}

function keyColumns(keys: readonly string[]): Sql[] {
  return keys.map((key) => raw(`"${key}"`));
}

async function topCounts<Key extends string>(
  { all }: Reading,
  { keys, rows }: Units<Key>,
  skipped: number,
  first: number | undefined,
) {
  type Row = Record<Key, string | number> & { count: number };
  if (keys.length === 0)
    return { top: await all<Row>(sql`SELECT count(*)::DOUBLE AS count FROM ${rows}`), totalCount: 1 };
  const columns = joined(keyColumns(keys));
  const found = await all<Row & { total: number }>(
    sql`WITH counts AS MATERIALIZED (SELECT ${columns}, count(*)::DOUBLE AS count FROM ${rows} GROUP BY ALL)
      SELECT * FROM (SELECT count(*)::DOUBLE AS total FROM counts) LEFT JOIN
        (FROM counts ORDER BY count DESC, ${columns} LIMIT ${first ?? null} OFFSET ${skipped}) ON true
      ORDER BY count DESC, ${columns}`,
  );
  return { top: found.filter(({ count }) => count !== null), totalCount: found[0]!.total };
}

/** Gives a look-up of the count and the documents of each key of the page, by its rank, in each group. */
async function detailOf<Key extends string>(
  { all }: Reading,
  { keys, rows }: Units<Key>,
  top: readonly Record<Key, string | number>[],
  groups: Groups | undefined,
  countsDocuments: boolean,
): Promise<(rank: number, key: GroupKey) => { count: number; documents: number } | undefined> {
  if (top.length === 0) return () => undefined;
  const columns = keyColumns(keys);
  const page = tableOf(
    top.map((row, rank) => ({ ...row, rank })),
    [...keys, "rank"],
  );
  const near = sql`(FROM ${rows} WHERE ${allOf(
    keys.map((key, index) =>
      isIn(
        columns[index]!,
        top.map((row) => row[key]),
      ),
    ),
  )})`;
  const ranked =
    keys.length > 0
      ? sql`${near} JOIN ${page} USING (${joined(columns)})`
      : sql`(SELECT *, 0 AS rank FROM ${rows})`;
  const found = await all<{ rank: number; key: GroupKey; count: number; documents: number }>(
    sql`SELECT rank, [${groups?.columns ?? raw("")}]::VARCHAR[] AS key, sum(count)::DOUBLE AS count,
        ${raw(countsDocuments ? "count(*)" : "0")}::DOUBLE AS documents
      FROM (SELECT rank, document_id, count(*) AS count FROM ${ranked} GROUP BY ALL) ${groups?.joins ?? raw("")}
      GROUP BY ${joined([raw("rank"), ...(groups ? [groups.columns] : [])])}`,
  );
  const byPlace = new Map(found.map((row) => [JSON.stringify([row.rank, row.key]), row]));
  return (rank, key) => byPlace.get(JSON.stringify([rank, key]));
}
