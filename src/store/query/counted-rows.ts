import { allOf, raw, type Sql, sql, tableOf } from "../sql.js";
import { withAliases } from "./aliases.js";
import { type Checked, invalidQuestion } from "./arguments.js";
import type { Matches } from "./matches.js";

/** What a question counts: a table with a row for each occurrence, which has its `document_id` and the keys to count by. */
export interface CountedRows<Key extends string> {
  keys: readonly Key[];
  rows: Sql;
  /** Given if each of `rows` packs several occurrences. It turns such a table into one with a row for each. */
  expand?: (rows: Sql) => Sql;
  /** Given if the keys are numbers. It has the name for each number. */
  names?: readonly string[];
  /** Whether the rows are quicker to select again than to copy into a table, as they are with no selective filter. */
  isCheap?: boolean;
}

/** The rows that each counting question counts. */
export const COUNTED_ROWS = {
  instanceCount: instanceRows,
  frameCounts: frameRows,
  fillerCounts: fillerRows,
  rolePairCounts: rolePairRows,
  framePairCounts: framePairRows,
};

export type CountQuestion = keyof typeof COUNTED_ROWS;

export type KeyOf<Name extends CountQuestion> = ReturnType<(typeof COUNTED_ROWS)[Name]>["keys"][number];

function instanceRows(matches: Matches): CountedRows<never> {
  return { keys: [], rows: matches.instances(), isCheap: !matches.isSelective };
}

function frameRows(matches: Matches): CountedRows<"frame"> {
  return { keys: ["frame"], rows: matches.instances(), isCheap: !matches.isSelective };
}

function fillerRows(
  matches: Matches,
  { roles, by, aliases }: Pick<Checked<"fillerCounts">, "roles" | "by" | "aliases">,
): CountedRows<"filler"> {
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

function rolePairRows(
  matches: Matches,
  question: Checked<"rolePairCounts">,
): CountedRows<"filler" | "otherFiller" | "frame"> {
  const [one, other] = [question.roles, question.otherRoles].map(
    (roles) => fillerRows(matches, { ...question, roles }).rows,
  );
  return {
    keys: question.byFrame ? ["filler", "otherFiller", "frame"] : ["filler", "otherFiller"],
    rows: sql`(SELECT document_id, one.frame, one.filler, other.filler AS "otherFiller"
      FROM ${one!} AS one JOIN ${other!} AS other USING (document_id, instance) WHERE one.argument <> other.argument)`,
  };
}

/** Pairs of frames far outnumber instances, so they are never stored: each sentence's `frame_numbers` is expanded on the way. */
function framePairRows(matches: Matches): CountedRows<"frame" | "otherFrame"> {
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
  const expand = (from: Sql): Sql =>
    sql`(FROM (SELECT document_id, frame, unnest(numbers) AS "otherFrame" FROM ${from})
      WHERE frame ${raw(isSelective ? "<>" : "<")} "otherFrame")`;
  return { keys: ["frame", "otherFrame"], rows, expand, names, isCheap: !isSelective };
}
