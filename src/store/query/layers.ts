import { basename } from "node:path";
import { FramespanError } from "../../errors.js";
import { raw, sql } from "../sql.js";
import type { Table } from "../tables.js";
import type { Snapshot } from "./snapshot.js";

/**
 * The two analyses of a word, FrameNet's and PropBank's, each under the column that numbers its rows. Their tables
 * have the same columns to filter by, so one query serves both.
 */
export const LAYERS = {
  instance: { own: "instances", arguments: "arguments", fillers: "fillers", confidence: "frame_confidence" },
  predicate: {
    own: "predicates",
    arguments: "predicate_arguments",
    fillers: "predicate_fillers",
    confidence: "predicate_confidence",
  },
} as const;

export type Layer = keyof typeof LAYERS;

/** What a question may need that a corpus lacks if release 1.0, or a model that did not learn it, parsed the corpus. */
export type Need = "lemmas" | "predicates" | "happened" | "fillers";

/** For each need, rows that meet it, and rows that a model which can meet it would have made some from. */
const EVIDENCE: Record<Exclude<Need, "lemmas">, [Table, condition: string][]> = {
  predicates: [
    ["predicates", "true"],
    ["tokens", "tag = 'VERB'"],
  ],
  happened: [
    ["predicates", "happened IS NOT NULL"],
    ["tokens", "tag = 'VERB'"],
  ],
  fillers: [
    ["fillers", "true"],
    ["arguments", "true"],
  ],
};

const LACKS: Record<Need, string> = {
  lemmas: "index of words",
  predicates: "predicates",
  happened: "record of whether events happened",
  fillers: "fillers or entities",
};

export function meets(snapshot: Snapshot, need: Need): Promise<boolean> {
  return snapshot.cached(`meets ${need}`, async ({ all }) => {
    if (snapshot.manifest.formatVersion === 1) return false;
    if (need === "lemmas") return true;
    const has = async ([table, condition]: [Table, string]): Promise<boolean> =>
      (await all(sql`SELECT 1 FROM ${snapshot.table(table)} WHERE ${raw(condition)} LIMIT 1`)).length > 0;
    const [own, sources] = EVIDENCE[need];
    return (await has(own!)) || !(await has(sources!));
  });
}

/** Refuses a question that the corpus's parses cannot answer, since its answer would be a false zero. */
export async function expectNeeds(snapshot: Snapshot, ...needs: (Need | false | undefined)[]): Promise<void> {
  for (const need of needs) {
    if (!need || (await meets(snapshot, need))) continue;
    const { formatVersion, model, earlier } = snapshot.manifest;
    const name = basename(snapshot.folder);
    const [parser, advice] =
      formatVersion === 1 ? ["release 1.0", ""] : [model, " with a model that has learnt that"];
    const remedy =
      earlier?.shards && earlier.of !== name
        ? `It holds the earlier parses of "${earlier.of}", so ask that corpus`
        : `Run "framespan store reparse --corpus ${name}"${advice}`;
    throw new FramespanError(
      "REPARSE_NEEDED",
      `The corpus "${name}" has no ${LACKS[need]}, since ${parser} parsed it. ${remedy}.`,
    );
  }
}
