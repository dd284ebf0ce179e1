import { HAPPENED } from "../../output/remarks.js";
import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import type { Checked } from "./arguments.js";
import { type Count, type CountOptions, type CountPage, countRows, pageOf } from "./counts.js";
import type { DetailOptions, Place } from "./details.js";
import type { CorpusPredicate } from "./instance-details.js";
import { storedAt } from "./instances.js";
import { expectNeeds } from "./layers.js";
import { Matches } from "./matches.js";
import type { Reader } from "./snapshot.js";
import { commonestNames, type NameTally } from "./spellings.js";
import { partyKeysOf } from "./typed-names.js";

/** The name's own role in each list of a profile, and that of the other party. */
const RELATIONS = {
  does: { role: "ARG0", other: "ARG1" },
  undergoes: { role: "ARG1", other: "ARG0" },
  is: { role: "ARG1", other: undefined },
};

export type Relation = keyof typeof RELATIONS;

export const RELATION_NAMES = Object.keys(RELATIONS) as Relation[];

/** The copula, whose ARG1 is said to be its ARG2. */
const COPULA = "be.01";

/** A verb that a name does or undergoes, or the head word of what it is said to be. */
export interface ProfileEntry extends Count<"lemma"> {
  /** How many of them happened, and how many are negated. */
  happenedCount: number;
  negatedCount: number;
  /** The commonest other parties: to whom it is done, or by whom. */
  others: NameTally[];
  /** The first few, by document id and then in the order of the text. */
  examples: CorpusPredicate[];
}

export type Profile = Record<Relation, CountPage<ProfileEntry>>;

/** A row for each predicate in one list of a name's profile, with the `lemma` that it is counted under. */
export async function profileRows(
  reader: Reader,
  relation: Relation,
  { name, aliases = [], where }: Pick<Checked<"profile">, "name" | "aliases" | "where">,
): Promise<{ matches: Matches; rows: Sql }> {
  const { snapshot } = reader;
  await expectNeeds(snapshot, "predicates", "fillers");
  const [matches, keys] = await Promise.all([
    Matches.of(reader, where, "predicate"),
    partyKeysOf(reader, [name, ...aliases], "predicate"),
  ]);
  // A word that fills a role of its own predicate, as "government" does of govern.01, does not act.
  const isParty = allOf([
    isIn(raw("name_key"), keys),
    raw("NOT is_target"),
    relation === "is" ? sql`roleset = ${COPULA}` : raw("lemma <> 'be'"),
  ]);
  const columns = raw("document_key, sentence, predicate, negated, happened");
  const own = matches.filling("fillers", [RELATIONS[relation].role], isParty);
  if (relation !== "is") return { matches, rows: sql`(SELECT DISTINCT ${columns}, lemma FROM ${own})` };
  const complements = sql`(SELECT document_key, predicate, head_lemma AS complement FROM ${snapshot.table("predicate_fillers")}
    WHERE role = 'ARG2' AND roleset = ${COPULA} AND head_lemma IS NOT NULL AND role_confidence >= ${where.minArgumentConfidence ?? 0})`;
  return {
    matches,
    rows: sql`(SELECT DISTINCT ${columns}, complement AS lemma FROM ${own} JOIN ${complements} USING (document_key, predicate))`,
  };
}

export async function profileList(
  reader: Reader,
  relation: Relation,
  question: Checked<"profile">,
  options: CountOptions & DetailOptions,
): Promise<CountPage<ProfileEntry>> {
  const { matches, rows } = await profileRows(reader, relation, question);
  return reader.withTable(sql`FROM ${rows}`, async (table) => {
    const page = pageOf(
      await countRows<"lemma">(
        reader,
        { keys: ["lemma"], matches, rows: table, isCheap: true },
        question,
        options,
      ),
    );
    const lemmas = page.edges.map(({ node }) => node.lemma);
    const listed = sql`(FROM ${table} WHERE ${isIn(raw("lemma"), lemmas)})`;
    const [tallies, others, examples] = await Promise.all([
      reader.all<Pick<ProfileEntry, "lemma" | "happenedCount" | "negatedCount">>(
        sql`SELECT lemma, count(*) FILTER (happened >= ${HAPPENED})::DOUBLE AS "happenedCount",
          count(*) FILTER (negated)::DOUBLE AS "negatedCount" FROM ${listed} GROUP BY lemma`,
      ),
      othersOf(reader, listed, RELATIONS[relation].other, question),
      examplesOf(reader, listed, question.examples, options),
    ]);
    const byLemma = new Map(tallies.map((tally) => [tally.lemma, tally]));
    const edges = page.edges.map(({ cursor, node }) => ({
      cursor,
      node: {
        ...node,
        ...byLemma.get(node.lemma)!,
        others: others.get(node.lemma) ?? [],
        examples: examples.get(node.lemma) ?? [],
      },
    }));
    return { ...page, edges };
  });
}

async function othersOf(
  reader: Reader,
  listed: Sql,
  role: string | undefined,
  { others, where }: Checked<"profile">,
) {
  if (!role || others === 0) return new Map<string, NameTally[]>();
  const fillers = sql`(SELECT document_key, predicate, name_key, name FROM ${reader.snapshot.table("predicate_fillers")}
    WHERE role = ${role} AND NOT is_target AND role_confidence >= ${where.minArgumentConfidence ?? 0})`;
  return commonestNames(
    reader,
    sql`(SELECT lemma AS owner, name_key, name FROM ${fillers} JOIN ${listed} USING (document_key, predicate))`,
    others,
  );
}

async function examplesOf(reader: Reader, listed: Sql, most: number, options: DetailOptions) {
  const examples = new Map<string, CorpusPredicate[]>();
  if (most === 0) return examples;
  const keys = await reader.all<
    Place<"sentence" | "predicate"> & { lemma: string }
  >(sql`SELECT lemma, document_id, sentence, predicate
    FROM ${listed} JOIN (SELECT document_key, document_id FROM ${reader.snapshot.table("documents")}) USING (document_key)
    QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY document_id, predicate) <= ${most} ORDER BY document_id, predicate`);
  for (const [at, predicate] of (await storedAt(reader, "predicate", keys, options)).entries())
    examples.set(keys[at]!.lemma, [...(examples.get(keys[at]!.lemma) ?? []), predicate]);
  return examples;
}
