import { bitsOfKinds } from "../instance-kinds.js";
import { bareName, nameKey, typedKeys } from "../name-key.js";
import { allOf, isIn, raw, type Sql, sql, tableOf } from "../sql.js";
import { aliasesByForm, withAliases } from "./aliases.js";
import { type Checked, type Filter, invalidQuestion } from "./arguments.js";
import { expectNeeds, type Layer } from "./layers.js";
import { Matches } from "./matches.js";
import { layerOf } from "./role-names.js";
import type { Reader } from "./snapshot.js";
import { commonestByKey } from "./spellings.js";

/** What a question counts: a table with a row for each occurrence, which has its `document_key` and the keys to count by. */
export interface CountedRows<Key extends string> {
  keys: readonly Key[];
  rows: Sql;
  /** The filter whose documents the rates are over. */
  matches: Matches;
  /** Given if each of `rows` packs several occurrences. It turns such a table into one with a row for each. */
  expand?: (rows: Sql) => Sql;
  /** Given if there is a quicker way to the `count` of each key than counting the rows. */
  totals?: Sql | undefined;
  /** Given if the keys are not shown as they are. For the keys of a page, it gives what each count shows in their place. */
  label?: (page: readonly Keyed<Key>[]) => Promise<(row: Keyed<Key>) => object>;
  /** Whether the rows are quicker to select again than to copy into a table, as they are with no selective filter. */
  isCheap?: boolean;
}

export type Keyed<Key extends string> = Record<Key, string | number>;

/** The rows that each counting question counts. */
export const COUNTED_ROWS = {
  instanceCount: wordRows<never>("instance", []),
  predicateCount: wordRows<never>("predicate", []),
  frameCounts: wordRows("instance", ["frame"]),
  rolesetCounts: wordRows("predicate", ["roleset"]),
  fillerCounts: fillerRows,
  rolePairCounts: rolePairRows,
  framePairCounts: framePairRows,
  names: nameRows,
};

export type CountQuestion = keyof typeof COUNTED_ROWS;

export type KeyOf<Name extends CountQuestion> = Awaited<
  ReturnType<(typeof COUNTED_ROWS)[Name]>
>["keys"][number];

export function wordRows<Key extends string>(layer: Layer, keys: readonly Key[]) {
  return async (reader: Reader, { where }: { where: Filter }): Promise<CountedRows<Key>> => {
    const matches = await Matches.of(reader, where, layer);
    return { keys, matches, rows: matches.own(layer), isCheap: !matches.isSelective };
  };
}

/** Shows some keys of names in their commonest spellings among some rows, or as `given`. */
export function spelling<Key extends string>(
  reader: Reader,
  keys: readonly Key[],
  rows: Sql,
  given = new Map<string, string>(),
) {
  return async (page: readonly Keyed<Key>[]) => {
    const wanted = page.flatMap((row) => keys.map((key) => String(row[key])));
    const names = await commonestByKey(reader, rows, "name", wanted);
    return (row: Keyed<Key>) =>
      Object.fromEntries(
        keys.map((key) => [key, given.get(String(row[key])) ?? names.get(String(row[key]))]),
      );
  };
}

type FillerQuestion = Pick<Checked<"fillerCounts">, "where" | "roles" | "by" | "aliases">;

async function fillerMatches(
  reader: Reader,
  { where, by, aliases }: FillerQuestion,
  layer: Layer,
): Promise<Matches> {
  if (by === "ALIAS" && !aliases) throw invalidQuestion("counting by alias needs aliases");
  const matches = await Matches.of(reader, where, layer);
  await expectNeeds(reader.snapshot, by === "NAME" && "fillers");
  return matches;
}

/** The arguments of some roles, or by name their fillers, each with the `filler` that it is counted under. */
function keyedFillers(matches: Matches, roles: readonly string[], { by, aliases = [] }: FillerQuestion): Sql {
  const columns = raw("document_key, instance, predicate, argument, frame");
  if (by === "NAME") {
    const fillers = matches.filling("fillers", roles);
    const forms = aliasesByForm(aliases, typedKeys);
    if (forms.size === 0) return sql`(SELECT ${columns}, name_key AS filler FROM ${fillers})`;
    const table = tableOf(
      Array.from(forms, ([name_key, alias]) => ({ name_key, alias: nameKey(alias) })),
      ["name_key", "alias"],
    );
    return sql`(SELECT ${columns}, coalesce(alias, name_key) AS filler FROM ${fillers} LEFT JOIN ${table} USING (name_key))`;
  }
  const own = raw({ HEAD_LEMMA: "lower(head_lemma)", TEXT: "lower(text)", ALIAS: "NULL" }[by]);
  const filled = matches.filling("arguments", roles);
  const [filler, rows] =
    aliases.length > 0 ? [sql`coalesce(alias, ${own})`, withAliases(filled, aliases)] : [own, filled];
  return sql`(SELECT ${columns}, ${filler} AS filler FROM ${rows} WHERE ${allOf([by === "ALIAS" && raw("alias IS NOT NULL")])})`;
}

function fillerLabel<Key extends string>(
  reader: Reader,
  matches: Matches,
  keys: Key[],
  question: FillerQuestion,
) {
  if (question.by !== "NAME") return {};
  const aliases = new Map(question.aliases?.map(({ name }) => [nameKey(name), name]));
  return { label: spelling(reader, keys, matches.filling("fillers", question.roles), aliases) };
}

export async function fillerRows(reader: Reader, question: FillerQuestion): Promise<CountedRows<"filler">> {
  const matches = await fillerMatches(reader, question, layerOf(reader.snapshot.lexicon, question.roles));
  const rows = keyedFillers(matches, question.roles, question);
  return { keys: ["filler"], matches, rows, ...fillerLabel(reader, matches, ["filler"], question) };
}

async function rolePairRows(
  reader: Reader,
  question: Checked<"rolePairCounts">,
): Promise<CountedRows<"filler" | "otherFiller" | "frame">> {
  const roles = [...question.roles, ...question.otherRoles];
  const layer = layerOf(reader.snapshot.lexicon, roles);
  if (layer === "predicate" && question.byFrame)
    throw invalidQuestion("the roles of predicates cannot be counted by frame");
  const matches = await fillerMatches(reader, question, layer);
  const [one, other] = [question.roles, question.otherRoles].map((own) =>
    keyedFillers(matches, own, question),
  );
  return {
    keys: question.byFrame ? ["filler", "otherFiller", "frame"] : ["filler", "otherFiller"],
    matches,
    rows: sql`(SELECT document_key, one.frame, one.filler, other.filler AS "otherFiller"
      FROM ${one!} AS one JOIN ${other!} AS other USING (document_key, ${raw(layer)}) WHERE one.argument <> other.argument)`,
    ...fillerLabel(reader, matches, ["filler", "otherFiller"], { ...question, roles }),
  };
}

const KIND_KEYS = ["negated", "hasModal", "voice", "happened"];

/** If a filter keeps more than this share of the frames of the first sentences, it is quicker to count what it drops. */
const [BROAD_SHARE, SAMPLED_SENTENCES] = [0.75, 10_000];

/** Pairs of frames far outnumber instances, so they are never stored: each sentence's `frame_numbers` is expanded on the way. */
async function framePairRows(
  reader: Reader,
  { where }: { where: Filter },
): Promise<CountedRows<"frame" | "otherFrame">> {
  const matches = await Matches.of(reader, where, "instance");
  const { snapshot, documents, filter, isSelective, selectors } = matches;
  const names = snapshot.lexicon.inventory.frames.map(({ name }) => name);
  const numbers = filter.minConfidence
    ? sql`list_where(frame_numbers, list_transform(frame_confidences, lambda confidence: confidence >= ${filter.minConfidence}))`
    : raw("frame_numbers");
  const sentences = sql`(SELECT document_key, sentence, frame_kinds, ${numbers} AS numbers
    FROM ${snapshot.table("sentences")} WHERE ${allOf([documents])})`;
  const asksOnlyKinds =
    snapshot.manifest.formatVersion > 1 &&
    !filter.minConfidence &&
    selectors.every((key) => KIND_KEYS.includes(key));
  let rows = sql`(SELECT document_key, numbers, unnest(numbers) AS frame FROM ${sentences})`;
  let totals: Sql | undefined;
  if (isSelective && asksOnlyKinds) {
    const bits = raw(String(bitsOfKinds(filter)));
    const framesWhere = (test: Sql): Sql =>
      sql`(SELECT document_key, numbers, frame FROM (SELECT document_key, numbers, unnest(numbers) AS frame,
        unnest(frame_kinds) AS kinds FROM ${sentences}) WHERE ${test})`;
    const [early] = await reader.all<{
      share: number | null;
    }>(sql`SELECT avg((kinds & ${bits} <> 0)::INTEGER) AS share
      FROM (SELECT unnest(frame_kinds) AS kinds FROM (FROM ${sentences} LIMIT ${SAMPLED_SENTENCES}))`);
    if ((early?.share ?? 0) > BROAD_SHARE)
      totals = pairTotalsWithout(rows, framesWhere(sql`kinds & ${bits} = 0`));
    rows = framesWhere(sql`kinds & ${bits} <> 0`);
  } else if (isSelective) {
    const numbering = tableOf(
      names.map((frame, number) => ({ frame, number })),
      ["frame", "number"],
    );
    rows = sql`(SELECT document_key, numbers, frame FROM (SELECT DISTINCT document_key, sentence, number::SMALLINT AS frame
      FROM ${matches.own("instance")} JOIN ${numbering} USING (frame)) JOIN ${sentences} USING (document_key, sentence))`;
  }
  return {
    keys: ["frame", "otherFrame"],
    matches,
    rows,
    totals,
    expand: (from) => sql`(FROM (SELECT document_key, frame, unnest(numbers) AS "otherFrame" FROM ${from})
      WHERE frame ${raw(isSelective ? "<>" : "<")} "otherFrame")`,
    label: async () => (row) => ({
      frame: names[Number(row.frame)],
      otherFrame: names[Number(row.otherFrame)],
    }),
    isCheap: !isSelective || asksOnlyKinds,
  };
}

/**
 * The counts of the pairs whose first frame is among `all` but not `unwanted`. Most of the time goes on looking pairs
 * up, and those of `all` need be looked up in only one of their orders.
 */
function pairTotalsWithout(all: Sql, unwanted: Sql): Sql {
  const counts = (frames: Sql, test: string): Sql =>
    sql`(SELECT frame, other, count(*) AS n FROM (SELECT frame, unnest(numbers) AS other FROM ${frames})
      WHERE frame ${raw(test)} other GROUP BY ALL)`;
  return sql`(WITH pairs AS MATERIALIZED ${counts(all, "<")}
    SELECT frame, other AS "otherFrame", sum(n)::DOUBLE AS count FROM (FROM pairs UNION ALL SELECT other, frame, n FROM pairs
      UNION ALL SELECT frame, other, -n FROM ${counts(unwanted, "<>")}) GROUP BY ALL HAVING count > 0)`;
}

/** A proper name is told from a common noun by its capital. */
export const IS_PROPER_NAME = raw("name <> lower(name) AND name <> 'I'");

/** Whether some spelling of a name has these characters from the start of a word: "mart" finds "Wal-Mart", but "cut" not "Executive". */
function hasWordStarting({ snapshot }: Reader, key: string): Sql {
  const characters = Array.from(key, (character) => `\\x{${character.codePointAt(0)!.toString(16)}}`);
  const pattern = String.raw`(^|[^\pL\pN])${characters.join(String.raw`[\pP\s]*`)}`;
  return sql`(starts_with(name_key, ${key}) OR name_key IN (SELECT name_key FROM ${snapshot.table("entities")}
    WHERE contains(name_key, ${key}) AND regexp_matches(lower(name), ${pattern})))`;
}

/** The mentions of entities. */
export async function nameRows(
  reader: Reader,
  {
    where,
    search,
    types,
    includeCommon,
  }: { where: Filter } & Partial<Pick<Checked<"names">, "search" | "types" | "includeCommon">>,
): Promise<CountedRows<"name">> {
  await expectNeeds(reader.snapshot, "fillers");
  const matches = await Matches.of(reader, where, undefined);
  if (matches.isSelective)
    throw invalidQuestion(
      `mentions of names can be chosen only by their documents, not by ${matches.selectors[0]}. Count the fillers of some roles by name`,
    );
  const isWanted = allOf([
    matches.documents,
    !!search?.trim() && hasWordStarting(reader, nameKey(bareName(search))),
    types && isIn(raw("type"), types),
    !includeCommon && IS_PROPER_NAME,
  ]);
  const mentions = sql`(FROM ${reader.snapshot.table("mentions")} WHERE ${isWanted})`;
  const entities = sql`(FROM ${reader.snapshot.table("entities")} WHERE ${isWanted})`;
  return {
    keys: ["name"],
    matches,
    rows: sql`(SELECT document_key, name_key AS name FROM ${mentions})`,
    async label(page) {
      const keys = page.map(({ name }) => String(name));
      const [names, types] = await Promise.all([
        commonestByKey(reader, entities, "name", keys),
        commonestByKey(reader, entities, "type", keys),
      ]);
      return ({ name }) => ({ name: names.get(String(name)), type: types.get(String(name)) });
    },
  };
}
