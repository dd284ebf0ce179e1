import { FramespanError } from "../../errors.js";
import { allOf, isIn, joined, raw, type Sql, sql, tableOf } from "../sql.js";
import type { Checked } from "./arguments.js";
import {
  COUNTED_ROWS,
  type CountedRows,
  type CountQuestion,
  type Keyed,
  type KeyOf,
} from "./counted-rows.js";
import type { MetadataEntry } from "./documents.js";
import { type GroupKey, type Groups, groupsOf } from "./groups.js";
import { cursorOf, type Page, skippedBy } from "./page.js";
import { type Size, sizedDocuments, sizeOf } from "./sizes.js";
import type { Reader } from "./snapshot.js";
import { MAX_BOUND_KEYS } from "./spellings.js";
import { type Figures, NO_FIGURES, type Rate, ratesIn } from "./tally.js";

/** The most counts times groups in one answer. */
const MAX_CELLS = 2_000_000;

interface Tally extends Rate {
  perThousandSentences: number | null;
}

export interface GroupCount extends Tally {
  group: MetadataEntry[];
  sentenceCount: number;
  wordCount: number;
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
   * With false, the figures that need each document's count are not right, which saves a pass over the rows.
   * @internal
   */
  countsDocuments?: boolean | undefined;
  /**
   * With false, nor are those that need each document's words, which saves a join.
   * @internal
   */
  countsWords?: boolean | undefined;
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

type Paging = Partial<Pick<Checked<"frameCounts">, "groupBy" | "hideZeros" | "first" | "after">>;

/** Answers a counting question, largest count first. */
export async function countsOf<Name extends CountQuestion>(
  reader: Reader,
  name: Name,
  question: Checked<Name>,
  options: CountOptions,
): Promise<CountList<KeyOf<Name>>> {
  const rowsOf = COUNTED_ROWS[name] as (
    reader: Reader,
    question: unknown,
  ) => Promise<CountedRows<KeyOf<Name>>>;
  return countRows(reader, await rowsOf(reader, question), question, options);
}

/** Counts some rows by their keys, largest count first. */
export function countRows<Key extends string>(
  reader: Reader,
  counted: CountedRows<Key>,
  paging: Paging,
  options: CountOptions,
): Promise<CountList<Key>> {
  const count = (rows: Sql) =>
    countPage(reader, { ...counted, rows: counted.expand?.(rows) ?? rows }, paging, options);
  if (counted.isCheap || (!paging.groupBy && options.countsDocuments === false)) return count(counted.rows);
  const columns = counted.expand ? raw("*") : joined(keyColumns(["document_key", ...counted.keys]));
  return reader.withTable(sql`SELECT ${columns} FROM ${counted.rows}`, count);
}

export function pageOf<Key extends string>(counts: CountList<Key>): CountPage<Count<Key>> {
  return { edges: [...counts.edges()], totalCount: counts.totalCount, hasNextPage: counts.hasNextPage };
}

/** The page's keys are chosen first, and only they are then counted by document and by group. */
async function countPage<Key extends string>(
  reader: Reader,
  counted: CountedRows<Key>,
  { groupBy, hideZeros, first, after }: Paging,
  { countsDocuments = true, countsWords = true, maxCells: allowed = MAX_CELLS }: CountOptions,
): Promise<CountList<Key>> {
  const maxCells = Math.min(allowed, MAX_CELLS);
  const skipped = skippedBy(after);
  const { snapshot, documents } = counted.matches;
  const [{ top, totalCount }, groups, size] = await Promise.all([
    topCounts(reader, counted, skipped, first),
    groupBy && groupsOf(reader, sizedDocuments(snapshot, documents, countsWords), groupBy),
    sizeOf(reader, documents, countsWords),
  ]);
  if (top.length * (groups?.list.length ?? 0) > maxCells) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${top.length.toLocaleString("en")} counts in ${groups!.list.length.toLocaleString("en")} groups are more than the ${maxCells.toLocaleString("en")} that one answer may have. Ask for the first few.`,
    );
  }
  const sizes = countsWords && countsDocuments ? sizedDocuments(snapshot, undefined) : undefined;
  const detail = (by?: Groups) =>
    top.length > 0 ? figuresOf(reader, rankedRows(counted, top, skipped), top.length, by, sizes) : undefined;
  const [overall, grouped, label] = await Promise.all([
    countsDocuments ? detail() : undefined,
    groups && detail(groups),
    top.length > 0 ? counted.label?.(top) : undefined,
  ]);
  const tallyOf = talliesIn(size, sizes !== undefined);
  const groupTallies = (groups?.list ?? []).map((group) => talliesIn(group.size, sizes !== undefined));
  function* edges() {
    for (const [rank, row] of top.entries()) {
      const counts = (groups?.list ?? []).map(({ group, size }, index) => ({
        group,
        ...groupTallies[index]!(grouped![index]!(rank)),
        sentenceCount: size.sentences,
        wordCount: size.words,
      }));
      const node = {
        ...Object.fromEntries(counted.keys.map((key) => [key, row[key]])),
        ...label?.(row),
        ...tallyOf({ ...(overall?.[0]?.(rank) ?? NO_FIGURES), count: row.count }),
        groups: hideZeros ? counts.filter(({ count }) => count > 0) : counts,
      };
      yield { cursor: cursorOf(skipped + rank + 1), node: node as Count<Key> };
    }
  }
  return { keys: counted.keys, edges, totalCount, hasNextPage: skipped + top.length < totalCount };
}

/** Without the sums that they need, no intervals are worked out. */
function talliesIn(size: Size, hasIntervals: boolean): (figures: Figures) => Tally {
  const rateOf = ratesIn(hasIntervals ? size : { ...size, units: 0 });
  return (figures) => ({
    ...rateOf(figures),
    perThousandSentences: size.sentences > 0 ? (1000 * figures.count) / size.sentences : null,
  });
}

function keyColumns(keys: readonly string[]): Sql[] {
  return keys.map((key) => raw(`"${key}"`));
}

async function topCounts<Key extends string>(
  { all }: Reader,
  { keys, rows, totals }: CountedRows<Key>,
  skipped: number,
  first: number | undefined,
) {
  type Row = Keyed<Key> & { count: number };
  if (keys.length === 0)
    return { top: await all<Row>(sql`SELECT count(*)::DOUBLE AS count FROM ${rows}`), totalCount: 1 };
  const columns = joined(keyColumns(keys));
  const found = await all<Row & { total: number }>(
    sql`WITH counts AS MATERIALIZED ${totals ?? sql`(SELECT ${columns}, count(*)::DOUBLE AS count FROM ${rows} GROUP BY ALL)`}
      SELECT * FROM (SELECT count(*)::DOUBLE AS total FROM counts) LEFT JOIN
        (FROM counts ORDER BY count DESC, ${columns} LIMIT ${first ?? null} OFFSET ${skipped}) ON true
      ORDER BY count DESC, ${columns}`,
  );
  return { top: found.filter(({ count }) => count !== null), totalCount: found[0]!.total };
}

/** The rows whose keys are on the page, each with the `rank` of its keys there. */
function rankedRows<Key extends string>(
  { keys, rows }: CountedRows<Key>,
  top: readonly Keyed<Key>[],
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

/**
 * Sums rows of `ranks` ranks by document, within each group of the list, or with no groups in all. For each group it
 * gives a look-up by rank, over one typed array, which keeps millions of figures small.
 */
async function figuresOf(
  { all }: Reader,
  ranked: Sql,
  ranks: number,
  groups: Groups | undefined,
  sizes: Sql | undefined,
): Promise<((rank: number) => Figures)[]> {
  const [words, sized] = sizes
    ? [raw("word_count"), sql`JOIN ${sizes} USING (document_key)`]
    : [raw("0"), raw("")];
  const found = await all<{ key: GroupKey; cells: number[] }>(
    sql`SELECT key, flatten(list(figures)) AS cells FROM (
      SELECT [${groups?.columns ?? raw("")}]::VARCHAR[] AS key,
        [rank, sum(n), count(*), sum(n * n), coalesce(sum(n * ${words}), 0), max(n)]::DOUBLE[] AS figures
      FROM (SELECT rank, document_key, count(*)::DOUBLE AS n FROM ${ranked} GROUP BY ALL) ${sized} ${groups?.joins ?? raw("")}
      GROUP BY ${joined([raw("rank"), ...(groups ? [groups.columns] : [])])}) GROUP BY key`,
  );
  const byKey = new Map(found.map(({ key, cells }) => [JSON.stringify(key), cells]));
  const width = Object.keys(NO_FIGURES).length;
  return (groups?.list ?? [{ key: [] }]).map(({ key }) => {
    const cells = byKey.get(JSON.stringify(key));
    if (!cells) return () => NO_FIGURES;
    const table = new Float64Array(ranks * width);
    for (let at = 0; at < cells.length; at += width + 1)
      table.set(cells.slice(at + 1, at + 1 + width), cells[at]! * width);
    return (rank) => {
      const [count = 0, documents = 0, squares = 0, products = 0, largest = 0] = table.subarray(
        rank * width,
        (rank + 1) * width,
      );
      return { count, documents, squares, products, largest };
    };
  });
}
