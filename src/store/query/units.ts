import { allOf, raw, type Sql, sql, tableOf } from "../sql.js";
import { withAliases } from "./aliases.js";
import { type Checked, invalidQuestion } from "./arguments.js";
import type { Matches } from "./matches.js";

/** What a question counts: a table with a row for each thing, which has its `document_id` and its keys. */
export interface Units<Key extends string> {
  keys: readonly Key[];
  rows: Sql;
  /** Where each of the rows stands for several things, what makes that table of them. */
  unfold?: (rows: Sql) => Sql;
  /** Where the keys are numbers, what they stand for. */
  names?: readonly string[];
  /** Whether the rows are quicker to find again than to keep, as they are when many and plain. */
  isPlain?: boolean;
}

export function instanceUnits(matches: Matches): Units<never> {
  return { keys: [], rows: matches.instances(), isPlain: !matches.isSelective };
}

export function frameUnits(matches: Matches): Units<"frame"> {
  return { keys: ["frame"], rows: matches.instances(), isPlain: !matches.isSelective };
}

export function fillerUnits(
  matches: Matches,
  { roles, by, aliases }: Pick<Checked<"fillerCounts">, "roles" | "by" | "aliases">,
): Units<"filler"> {
  if (by === "ALIAS" && !aliases) throw invalidQuestion("counting by alias needs aliases");
  const own = raw({ HEAD_LEMMA: "lower(head_lemma)", TEXT: "lower(text)", ALIAS: "NULL" }[by]);
  const [filler, rows] = aliases
    ? [sql`coalesce(alias, ${own})`, withAliases(matches.arguments(roles), aliases)]
    : [own, matches.arguments(roles)];
  const isCounted = allOf([by === "ALIAS" && raw("alias IS NOT NULL")]);
  return {
    keys: ["filler"],
    rows: sql`(SELECT document_id, instance, argument, frame, ${filler} AS filler FROM ${rows} WHERE ${isCounted})`,
  };
}

export function rolePairUnits(
  matches: Matches,
  question: Checked<"rolePairCounts">,
): Units<"filler" | "otherFiller" | "frame"> {
  const [one, other] = [question.roles, question.otherRoles].map(
    (roles) => fillerUnits(matches, { ...question, roles }).rows,
  );
  return {
    keys: question.byFrame ? ["filler", "otherFiller", "frame"] : ["filler", "otherFiller"],
    rows: sql`(SELECT document_id, one.frame, one.filler, other.filler AS "otherFiller"
      FROM ${one!} AS one JOIN ${other!} AS other USING (document_id, instance) WHERE one.argument <> other.argument)`,
  };
}

/** Pairs are many times as many as instances, so they are read off each sentence's own list of numbers, and never kept. */
export function framePairUnits(matches: Matches): Units<"frame" | "otherFrame"> {
  const { snapshot, documents, filter, isSelective } = matches;
  const names = snapshot.lexicon.inventory.frames.map(({ name }) => name);
  const numbers = filter.minConfidence
    ? sql`list_where(frame_numbers, list_transform(frame_confidences, lambda confidence: confidence >= ${filter.minConfidence}))`
    : raw("frame_numbers");
  const sentences = sql`(SELECT document_id, sentence, ${numbers} AS numbers
    FROM ${snapshot.table("sentences")} WHERE ${allOf([documents])})`;
  const numbering = tableOf(
    names.map((frame, number) => ({ frame, number })),
    ["frame", "number"],
  );
  const rows = isSelective
    ? sql`(SELECT document_id, numbers, frame FROM (SELECT DISTINCT document_id, sentence, number::SMALLINT AS frame
        FROM ${matches.instances()} JOIN ${numbering} USING (frame)) JOIN ${sentences} USING (document_id, sentence))`
    : sql`(SELECT document_id, numbers, unnest(numbers) AS frame FROM ${sentences})`;
  const unfold = (from: Sql): Sql =>
    sql`(FROM (SELECT document_id, frame, unnest(numbers) AS "otherFrame" FROM ${from})
      WHERE frame ${raw(isSelective ? "<>" : "<")} "otherFrame")`;
  return { keys: ["frame", "otherFrame"], rows, unfold, names, isPlain: !isSelective };
}
