import { basename, join } from "node:path";
import type { CoreType } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { namesIn } from "../files.js";
import { LEXICON_FOLDER } from "../layout.js";
import { raw, type Sql, sql, tableOf } from "../sql.js";
import { framesByName, lexiconFault, lexiconOf, readStoredLexicon } from "../stored-lexicon.js";
import { rowsIn } from "../tables.js";
import type { CorpusWriter } from "../write/staging.js";

type Named = { name: string };

/** The sound lexicons in a corpus's folder, with that of some name first. */
export async function storedLexicons(corpus: string, first: string | undefined): Promise<Lexicon[]> {
  const names = (await namesIn(join(corpus, LEXICON_FOLDER))).map((file) => basename(file, ".json"));
  const lexicons: Lexicon[] = [];
  for (const name of new Set(first === undefined ? names : [first, ...names])) {
    if (!(await lexiconFault(corpus, name))) lexicons.push(await readStoredLexicon(corpus, name));
  }
  return lexicons;
}

/** The first candidate that has every frame and role of some shards. Failing that, a lexicon of just those, with no inheritance. */
export async function lexiconFor(
  { corpus, database }: CorpusWriter,
  shards: readonly Named[],
  candidates: readonly Lexicon[],
): Promise<Lexicon> {
  const frames = await database.all<Named & { roles: (Named & { coreType: CoreType })[] }>(
    sql`SELECT frame AS name, coalesce(roles, []) AS roles FROM (SELECT DISTINCT frame FROM ${rowsIn(corpus, "instances", shards)})
      LEFT JOIN (SELECT frame, list_sort(list(DISTINCT {name: role, "coreType": core_type})) AS roles
        FROM ${rowsIn(corpus, "arguments", shards)} GROUP BY frame) USING (frame) ORDER BY frame`,
  );
  const covers = ({ inventory }: Lexicon): boolean => {
    const known = new Map(inventory.frames.map(({ name, roles }) => [name, roles.map((role) => role.name)]));
    return frames.every(
      ({ name, roles }) => known.has(name) && roles.every((role) => known.get(name)!.includes(role.name)),
    );
  };
  return candidates.find(covers) ?? lexiconOf({ release: "unknown", frames, inheritance: [] });
}

/** A shard's `sentences` with their frames numbered as in a lexicon, or undefined if they are so already. */
export async function renumberedSentences(
  { corpus, database }: CorpusWriter,
  shard: Named,
  { inventory }: Lexicon,
): Promise<Sql | undefined> {
  const numbering = framesByName(inventory).map(({ name }, number) => ({ frame: name, number }));
  if (numbering.length === 0) return undefined;
  // Every lexicon numbers its frames by name, so `frame_confidences` keeps its order.
  const joined = sql`${rowsIn(corpus, "sentences", [shard])} AS sentences LEFT JOIN (
    SELECT document_id, sentence, list_sort(list(DISTINCT number::SMALLINT)) AS numbers
    FROM ${rowsIn(corpus, "instances", [shard])} JOIN ${tableOf(numbering, ["frame", "number"])} USING (frame)
    GROUP BY document_id, sentence) USING (document_id, sentence)`;
  const numbers = raw("coalesce(numbers, [])");
  const changed = await database.all(sql`SELECT 1 FROM ${joined} WHERE frame_numbers <> ${numbers} LIMIT 1`);
  return changed.length > 0
    ? sql`(SELECT sentences.* REPLACE (${numbers} AS frame_numbers) FROM ${joined})`
    : undefined;
}
