import { z } from "zod";
import { type Sql, sql } from "../sql.js";
import type { Checked } from "./arguments.js";
import { type CorpusInstance, type InstanceKey, instancesAt, type OffsetUnit } from "./instance-details.js";
import { Matches } from "./matches.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import type { Reading } from "./snapshot.js";

/** A cursor is a document's id and a place in it, so neither new shards nor compaction move it. */
const cursorSchema = z.tuple([z.string(), z.int32()]);

export async function instancePage(
  reading: Reading,
  { where, first, after }: Checked<"instances">,
  unit: OffsetUnit,
): Promise<Page<CorpusInstance>> {
  const matches = await Matches.of(reading.snapshot, where);
  const keys = await reading.all<InstanceKey>(
    sql`SELECT document_id, sentence, instance FROM ${matches.instances(after === undefined ? undefined : follows(after))}
      ORDER BY document_id, instance LIMIT ${first === undefined ? null : first + 1}`,
  );
  const nodes = await instancesAt(reading, keys.slice(0, first), unit);
  return {
    edges: nodes.map((node) => ({ cursor: cursorOf([node.document.documentId, node.index]), node })),
    hasNextPage: keys.length > nodes.length,
  };
}

function follows(cursor: string): Sql {
  const [id, instance] = readCursor(cursorSchema, cursor);
  return sql`document_id >= ${id} AND (document_id > ${id} OR instance > ${instance})`;
}

/** Each instance's lot is a hash of the seed and its place, so a sample depends on neither the shards nor DuckDB's release. */
export async function sampleInstances(
  reading: Reading,
  { where, first, seed }: Checked<"sample">,
  unit: OffsetUnit,
): Promise<CorpusInstance[]> {
  const matches = await Matches.of(reading.snapshot, where);
  const keys = await reading.all<InstanceKey>(
    sql`SELECT document_id, sentence, instance FROM ${matches.instances()}
      ORDER BY md5(${`${seed} `} || instance || ' ' || document_id) LIMIT ${first}`,
  );
  return instancesAt(reading, keys, unit);
}
