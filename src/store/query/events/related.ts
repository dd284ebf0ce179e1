import type { Lexicon } from "../../../lexicon/lexicon.js";
import { anyOf, isIn, raw, type Sql, sql } from "../../sql.js";
import type { Reader } from "../snapshot.js";
import type { EventTable } from "./event-table.js";

/** A frame or a roleset whose words may name the same kind of event, and are not all in the table. */
export interface RelatedEvent {
  kind: "frame" | "roleset";
  name: string;
  /** How many rows it would add. */
  count: number;
  /** Its commonest lemma among those, to write a further example with. */
  lemma: string;
}

const MOST_RELATED = 8;

/**
 * Suggests the frames that the table's words also have, and those next to the table's own in FrameNet, with the rolesets
 * of their words. A corpus stores only inheritance, so a parser's lexicon adds other perspectives, as selling is to buying.
 */
export async function relatedTo(
  { all, snapshot }: Reader,
  table: EventTable,
  lexicon: Lexicon = snapshot.lexicon,
): Promise<RelatedEvent[]> {
  const [frames, rolesets] = [table.namesIn("instance"), table.namesIn("predicate")];
  const isOfRolesets = isIn(raw("roleset"), rolesets);
  const shared = await all<{ frame: string }>(
    sql`SELECT DISTINCT frame FROM ${snapshot.table("predicates")} WHERE ${isOfRolesets} AND frame IS NOT NULL`,
  );
  const { relations } = lexicon;
  const near = frames.flatMap((frame) => [
    ...relations.nextTo(frame, "parent"),
    ...relations.nextTo(frame, "child"),
    ...relations
      .nextTo(frame, "parent", ["Perspective_on"])
      .flatMap(({ name }) => relations.nextTo(name, "child", ["Perspective_on"])),
  ]);
  const candidates = isIn(raw("frame"), [
    ...shared.map(({ frame }) => frame),
    ...near.map(({ name }) => name),
  ]);
  const isNew = sql`(${anyOf([isOfRolesets, isIn(raw("frame"), frames)])}) IS NOT TRUE`;
  const counted = (kind: RelatedEvent["kind"], rows: Sql) =>
    all<RelatedEvent>(sql`SELECT ${kind} AS kind, name, sum(n)::DOUBLE AS count, first(lemma ORDER BY n DESC, lemma) AS lemma
      FROM (SELECT ${raw(kind)} AS name, lemma, count(*) AS n FROM ${rows} GROUP BY ALL) GROUP BY name ORDER BY count DESC, name LIMIT ${MOST_RELATED}`);
  const theirs = await all<{ roleset: string }>(
    sql`SELECT DISTINCT roleset FROM ${snapshot.table("predicates")} WHERE ${candidates}`,
  );
  const theirRolesets = isIn(
    raw("roleset"),
    theirs.map(({ roleset }) => roleset),
  );
  const found = await Promise.all([
    counted("frame", table.matches.words("instance", sql`${candidates} AND ${isNew}`)),
    counted("roleset", table.matches.words("predicate", sql`${theirRolesets} AND ${isNew}`)),
  ]);
  return found.flat();
}
