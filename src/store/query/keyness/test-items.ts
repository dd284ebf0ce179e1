// A million documents cannot be dealt thousands of times, so units are dealt in bundles of equal numbers, each of one
// group. The bundles are as exchangeable as their units are, so the test stays exact, and loses little power.
import { raw, type Sql, sql } from "../../sql.js";
import { type PermutationTest, permutationTest, type Unit } from "../../statistics/permutation.js";
import type { Reader } from "../snapshot.js";
import type { Sample } from "./sample.js";

/** The smaller group keeps at least this many bundles. With fewer than twice as many units, each is its own bundle. */
const LEAST_BUNDLES = 64;

/** Of a group with more bundles than this, only so many are dealt. The rest would add little to what the smaller group can show. */
const MOST_BUNDLES = 511;

/** Only the commonest items are tested. */
const MOST_ITEMS = 20_000;

/** A cell's bundle and side take the low bits of one number, and its count the rest. */
const [SIDE_BIT, COUNT_BIT] = [MOST_BUNDLES + 1, 2 * (MOST_BUNDLES + 1)];

export interface TestedItems extends PermutationTest {
  /** By their numbers in the test. */
  items: string[];
  /** How many have the least count that was asked for, tested or not. */
  eligible: number;
}

/** @param rows An `item` and a `document_key` for each occurrence. */
export async function testItems(
  reader: Reader,
  rows: Sql,
  { table, sides }: Sample,
  minCount: number,
  signal: AbortSignal | undefined,
): Promise<TestedItems> {
  const size = Math.max(1, Math.floor(Math.min(...sides.map(({ units }) => units)) / LEAST_BUNDLES));
  const [inA, inB] = sides.map(({ units }) => Math.floor(units / size));
  const bundle = raw(
    `(side * ${SIDE_BIT} + least(unit % if(side = 0, ${inA}, ${inB}), ${MOST_BUNDLES}))::INTEGER`,
  );
  const isDealt = raw(`bundle % ${SIDE_BIT} < ${MOST_BUNDLES}`);
  const [bundles, found] = await Promise.all([
    reader.all<{ bundle: number; words: number }>(
      sql`FROM (SELECT ${bundle} AS bundle, sum(words) AS words FROM ${table} GROUP BY 1) WHERE ${isDealt} ORDER BY bundle`,
    ),
    reader.all<{ item: string; cells: number[] | null; eligible: number }>(sql`
      WITH cells AS MATERIALIZED (SELECT item, bundle, count(*) AS n
          FROM ${rows} JOIN (SELECT document_key, ${bundle} AS bundle FROM ${table}) USING (document_key) GROUP BY ALL),
        totals AS MATERIALIZED (SELECT item, sum(n) AS total FROM cells GROUP BY item HAVING total >= ${minCount})
      SELECT item, list((n * ${raw(String(COUNT_BIT))} + bundle)::DOUBLE) FILTER (${isDealt}) AS cells, (SELECT count(*)::DOUBLE FROM totals) AS eligible
      FROM cells SEMI JOIN (FROM totals ORDER BY total DESC, item LIMIT ${MOST_ITEMS}) USING (item) GROUP BY item ORDER BY item`),
  ]);
  const units = new Map<number, Unit>(
    bundles.map(({ bundle, words }) => [
      bundle,
      { group: bundle < SIDE_BIT ? 0 : 1, words, items: [], counts: [] },
    ]),
  );
  for (const [item, { cells }] of found.entries()) {
    for (const cell of cells ?? []) {
      const { items, counts } = units.get(cell % COUNT_BIT)!;
      items.push(item);
      counts.push(Math.floor(cell / COUNT_BIT));
    }
  }
  const test = await permutationTest([...units.values()], found.length, signal);
  return { ...test, items: found.map(({ item }) => item), eligible: found[0]?.eligible ?? 0 };
}
