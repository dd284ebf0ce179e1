import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { totalOf } from "../manifest.js";
import { allOf, isIn, joined, raw, type Sql, sql, tableOf } from "../sql.js";
import type { Checked } from "./arguments.js";
import { COUNTED_ROWS, type CountedRows, type CountQuestion, type KeyOf } from "./counted-rows.js";
import { type MetadataEntry, sizeOf } from "./documents.js";
import { type GroupKey, type Groups, groupsOf } from "./groups.js";
import { Matches } from "./matches.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import type { Reader } from "./snapshot.js";

/** The most counts times groups in one answer. */
const MAX_CELLS = 2_000_000;

/** Binding more keys than this to a statement would block the event loop, so DuckDB ranks them again instead. */
const MAX_BOUND_KEYS = 5000;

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

/** A page of counts whose items are built as they are read, since counts times groups may be millions of objects. */
export interface CountList<Key extends string> extends Omit<CountPage<Count<Key>>, "edges"> {
  keys: readonly Key[];
  edges(): Iterable<CountPage<Count<Key>>["edges"][number]>;
}

type Paging = Partial<Pick<Checked<"frameCounts">, "groupBy" | "first" | "after">>;

/** Answers a counting question, largest count first. */
export async function countsOf<Name extends CountQuestion>(
  reader: Reader,
  name: Name,
  question: Checked<Name>,
  options: CountOptions,
): Promise<CountList<KeyOf<Name>>> {
  const matches = await Matches.of(reader.snapshot, question.where);
  const rowsOf = COUNTED_ROWS[name] as (matches: Matches, question: unknown) => CountedRows<KeyOf<Name>>;
  const counted = rowsOf(matches, question);
  const count = (rows: Sql) =>
    countRows(reader, matches, { ...counted, rows: counted.expand?.(rows) ?? rows }, question, options);
  if (counted.isCheap || (!question.groupBy && options.countsDocuments === false)) return count(counted.rows);
  const columns = counted.expand ? raw("*") : joined(keyColumns(["document_id", ...counted.keys]));
  return reader.withTable(sql`SELECT ${columns} FROM ${counted.rows}`, count);
}

/** The page's keys are chosen first, and only they are then counted by document and by group. */
async function countRows<Key extends string>(
  reader: Reader,
  matches: Matches,
  counted: CountedRows<Key>,
  { groupBy, first, after }: Paging,
  { countsDocuments = true, maxCells: allowed = MAX_CELLS }: CountOptions,
): Promise<CountList<Key>> {
  const maxCells = Math.min(allowed, MAX_CELLS);
  const skipped = after === undefined ? 0 : readCursor(z.int32().min(0), after);
  const [{ top, totalCount }, groups, sentences] = await Promise.all([
    topCounts(reader, counted, skipped, first),
    groupBy && groupsOf(reader, matches, groupBy),
    matches.documents
      ? sizeOf(reader, matches.documents).then((size) => size.sentences)
      : totalOf(reader.snapshot.manifest.shards, "sentences"),
  ]);
  if (top.length * (groups?.list.length ?? 0) > maxCells) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${top.length.toLocaleString("en")} counts in ${groups!.list.length.toLocaleString("en")} groups are more than the ${maxCells.toLocaleString("en")} that one answer may have. Ask for the first few.`,
    );
  }
  const detail = (by?: Groups) =>
    top.length > 0
      ? figuresOf(reader, rankedRows(counted, top, skipped), top.length, by, countsDocuments)
      : undefined;
  const [overall, grouped] = await Promise.all([
    countsDocuments ? detail() : undefined,
    groups && detail(groups),
  ]);
  function* edges() {
    for (const [rank, row] of top.entries()) {
      const node = {
        ...Object.fromEntries(
          counted.keys.map((key) => [key, counted.names?.[Number(row[key])] ?? row[key]]),
        ),
        ...tallyOf(sentences, row.count, overall?.[0]?.documents[rank]),
        groups: (groups?.list ?? []).map(({ group, sentenceCount }, index) => ({
          group,
          ...tallyOf(sentenceCount, grouped![index]?.counts[rank], grouped![index]?.documents[rank]),
          sentenceCount,
        })),
      };
      yield { cursor: cursorOf(skipped + rank + 1), node: node as Count<Key> };
    }
  }
  return { keys: counted.keys, edges, totalCount, hasNextPage: skipped + top.length < totalCount };
}

function tallyOf(sentences: number, count = 0, documents = 0): Tally {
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
  { all }: Reader,
  { keys, rows }: CountedRows<Key>,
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

/** The rows whose keys are on the page, each with the `rank` of its keys there. */
function rankedRows<Key extends string>(
  { keys, rows }: CountedRows<Key>,
  top: readonly Record<Key, string | number>[],
  skipped: number,
): Sql {
  if (keys.length === 0) return sql`(SELECT *, 0 AS rank FROM ${rows})`;
  const columns = joined(keyColumns(keys));
  if (top.length > MAX_BOUND_KEYS) {
    const ranks = sql`SELECT ${columns}, (row_number() OVER (ORDER BY count(*) DESC, ${columns}) - ${skipped + 1})::INTEGER AS rank
      FROM ${rows} GROUP BY ${columns} QUALIFY rank BETWEEN 0 AND ${top.length - 1}`;
    return sql`(FROM ${rows}) JOIN (${ranks}) USING (${columns})`;
  }
  const page = tableOf(
    top.map((row, rank) => ({ ...row, rank })),
    [...keys, "rank"],
  );
  const isNear = keys.map((key) =>
    isIn(
      keyColumns([key])[0]!,
      top.map((row) => row[key]),
    ),
  );
  return sql`(FROM ${rows} WHERE ${allOf(isNear)}) JOIN ${page} USING (${columns})`;
}

/** The counts and the document counts within one group, each by the rank of its key. Typed arrays keep millions of them small. */
type Figures = Record<"counts" | "documents", Float64Array>;

/** Counts rows of `ranks` ranks in each group of the list, or with no groups in all. A group with no rows has no figures. */
async function figuresOf(
  { all }: Reader,
  ranked: Sql,
  ranks: number,
  groups: Groups | undefined,
  countsDocuments: boolean,
): Promise<(Figures | undefined)[]> {
  const found = await all<{ key: GroupKey } & Record<"ranks" | keyof Figures, number[]>>(
    sql`SELECT key, list(rank) AS ranks, list(count) AS counts, list(documents) AS documents FROM (
      SELECT rank, [${groups?.columns ?? raw("")}]::VARCHAR[] AS key, sum(count)::DOUBLE AS count,
        ${raw(countsDocuments ? "count(*)" : "0")}::DOUBLE AS documents
      FROM (SELECT rank, document_id, count(*) AS count FROM ${ranked} GROUP BY ALL) ${groups?.joins ?? raw("")}
      GROUP BY ${joined([raw("rank"), ...(groups ? [groups.columns] : [])])}) GROUP BY key`,
  );
  const byKey = new Map(found.map((row) => [JSON.stringify(row.key), row]));
  return (groups?.list ?? [{ key: [] }]).map(({ key }) => {
    const row = byKey.get(JSON.stringify(key));
    if (!row) return undefined;
    const figures = { counts: new Float64Array(ranks), documents: new Float64Array(ranks) };
    for (const [index, rank] of row.ranks.entries()) {
      figures.counts[rank] = row.counts[index]!;
      figures.documents[rank] = row.documents[index]!;
    }
    return figures;
  });
}
