// People type "the voters" for the name "voter", and "Alder" for "Alder Paints". These functions find the keys that the
// corpus has for such names.
import { quoted } from "../../fields/options.js";
import { TITLES } from "../../references/name-words.js";
import { bareName, nameKey, typedKeys } from "../name-key.js";
import { isIn, joined, raw, type Sql, sql } from "../sql.js";
import { invalidQuestion } from "./arguments.js";
import { LAYERS, type Layer } from "./layers.js";
import type { Reader } from "./snapshot.js";
import { basesIn, choose, knownIn, plainWords } from "./typed-words.js";

const MAX_SUGGESTED_NAMES = 5;

function namesIn({ snapshot }: Reader, layer: Layer): Sql {
  return sql`SELECT name_key, name FROM ${snapshot.table(LAYERS[layer].fillers)}`;
}

/** The keys of some typed names. Only a name in lower case may be a plural: "Williams" is not "William". */
export async function nameKeysOf(reader: Reader, typed: readonly string[], layer: Layer): Promise<string[]> {
  const nouns = typed
    .map((name) => bareName(name))
    .filter((name) => name === name.toLowerCase())
    .map((noun) => ({ key: nameKey(noun), bases: basesIn(plainWords(noun), ["n"]).map(nameKey) }))
    .filter(({ bases }) => bases.length > 0);
  const known = await knownIn(
    reader,
    namesIn(reader, layer),
    nouns.flatMap(({ key, bases }) => [key, ...bases]),
  );
  return [...typed.flatMap(typedKeys), ...nouns.flatMap(({ key, bases }) => choose(key, bases, known))];
}

/**
 * As `nameKeysOf`, but it refuses a name that the corpus has only in another form, as "Alder" in "Alder Paints" or
 * "President Varga" as "Helen Varga". An empty answer would read as its absence.
 */
export async function partyKeysOf(reader: Reader, typed: readonly string[], layer: Layer): Promise<string[]> {
  const keys = await nameKeysOf(reader, typed, layer);
  if (typed.length === 0 || (await knownIn(reader, namesIn(reader, layer), keys)).size > 0) return keys;
  const part = bareName(typed[0]!, TITLES).toLowerCase();
  const all = joined([namesIn(reader, "instance"), namesIn(reader, "predicate")], " UNION ALL ");
  const similar = await reader.all<{ name: string; isAsked: boolean }>(
    sql`SELECT mode(name) AS name, ${isIn(raw("name_key"), keys)} AS "isAsked" FROM (${all})
      WHERE contains(name_key, ${nameKey(part)}) AND contains(' ' || lower(name) || ' ', ${` ${part} `})
      GROUP BY name_key ORDER BY "isAsked" DESC, count(*) DESC, name LIMIT ${MAX_SUGGESTED_NAMES}`,
  );
  // A name that only the other layer has is still a whole one.
  if (similar.length === 0 || similar[0]!.isAsked) return keys;
  const names = similar.map(({ name }) => quoted(name)).join(", ");
  throw invalidQuestion(`the corpus has ${quoted(typed[0]!)} only in other forms. Ask for one of ${names}`);
}
