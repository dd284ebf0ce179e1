import { sql } from "../sql.js";
import type { Filter, RoleCondition } from "./arguments.js";
import { expectNeeds, LAYERS, type Layer } from "./layers.js";
import { layerOf } from "./role-names.js";
import type { Reader } from "./snapshot.js";
import { nameKeysOf, partyKeysOf } from "./typed-names.js";
import { isBareWord, lexicalUnitsOf, refuseUnanalysed, targetLemmasOf, withLemmas } from "./typed-words.js";

const LACKS = {
  instance: "evokes no frame there. Ask for its predicates, or search for it",
  predicate: "is never a predicate there. Ask for its instances, or search for it",
};

/** Whether a condition asks something of a role's fillers, and not only of its argument's words. */
export function testsFillers({ names, fillerHeads, exceptTarget }: RoleCondition): boolean {
  return Boolean(names || fillerHeads || exceptTarget);
}

/**
 * Checks that a corpus can answer a filter, and puts what the corpus has in the place of the words that were typed:
 * lemmas, the names of lexical units, and the keys of names.
 *
 * @param asked The layer that the question lists or counts, if it is only one.
 */
export async function resolveFilter(
  reader: Reader,
  filter: Filter,
  asked: Layer | undefined,
): Promise<Filter> {
  const { snapshot } = reader;
  const { lemmas, lexicalUnits, rolesets, happened, cues, anyRole, words, roles } = filter;
  const layers = (roles ?? []).map((each) => layerOf(snapshot.lexicon, each.roles));
  await expectNeeds(
    snapshot,
    (asked === "predicate" || layers.includes("predicate") || rolesets) && "predicates",
    (happened !== undefined || cues) && "happened",
    (anyRole || roles?.some(testsFillers)) && "fillers",
    (lemmas || words) && "lemmas",
  );
  const own = LAYERS[asked ?? "predicate"];

  async function resolveLemmas(typed: string[]): Promise<string[]> {
    const asks: Layer[] = asked ? [asked] : ["instance", "predicate"];
    const found = await Promise.all(asks.map((layer) => targetLemmasOf(reader, typed, layer)));
    const lacking = typed.filter((_, index) => found.every((each) => each[index]!.length === 0));
    await refuseUnanalysed(
      reader,
      lacking,
      asked ? LACKS[asked] : "has no frame or roleset there. Search for it",
    );
    return found.flat(2);
  }

  async function resolveUnits(typed: string[]): Promise<string[]> {
    const bare = typed.filter(isBareWord);
    if (bare.length === 0) return typed;
    const found = await lexicalUnitsOf(reader, bare);
    const lacking = bare.filter((_, index) => found[index]!.length === 0);
    await refuseUnanalysed(reader, lacking, "as no lexical unit. Give it among the lemmas, or search for it");
    return [...typed, ...found.flat()];
  }

  const conditions = (roles ?? []).map(async ({ headLemmas, names, ...condition }, index) => {
    const heads = sql`SELECT lower(head_lemma) FROM ${snapshot.table(LAYERS[layers[index]!].arguments)}`;
    return {
      ...condition,
      headLemmas: headLemmas && (await withLemmas(reader, headLemmas, heads)),
      names: names && (await partyKeysOf(reader, names, layers[index]!)),
    };
  });
  return {
    ...filter,
    roles: roles && (await Promise.all(conditions)),
    lemmas: lemmas && (await resolveLemmas(lemmas)),
    lexicalUnits: lexicalUnits && (await resolveUnits(lexicalUnits)),
    // The lemma of "n't" is "not", but a user may give either.
    cues:
      cues &&
      (await withLemmas(
        reader,
        cues.map((cue) => cue.replace(/^n['’]t$/i, "not")),
        sql`SELECT lower(cue_lemma) FROM ${snapshot.table(own.own)}`,
      )),
    anyRole: anyRole && [
      ...anyRole.map((word) => word.trim().toLowerCase()),
      ...(await nameKeysOf(reader, anyRole, asked ?? "predicate")),
    ],
  };
}
