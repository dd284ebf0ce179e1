import type { Span } from "../../text/span.js";
import { allOf, isIn, raw, sql } from "../sql.js";
import type { Checked } from "./arguments.js";
import type { Place } from "./details.js";
import { FINDERS } from "./finders.js";
import { type InstanceOptions, textOrderPage } from "./instances.js";
import { expectNeeds, type Layer } from "./layers.js";
import { Matches } from "./matches.js";
import type { Page } from "./page.js";
import { type Setting, settingsAt } from "./sentences.js";
import type { Reader } from "./snapshot.js";
import { commonestNames, type NameTally } from "./spellings.js";
import { hasLemma, targetLemmasOf } from "./typed-words.js";

export interface SearchHit extends Setting {
  /** The tokens, or the mentions, that match, in order. */
  matches: Span[];
}

/** A frame or a roleset that a word has in a corpus. */
export interface WordSense {
  name: string;
  count: number;
  /** The roles that are filled, commonest first, each with its commonest fillers. */
  roles: { role: string; count: number; fillers: NameTally[] }[];
}

const TYPICAL_FILLERS = 5;

export async function searchPage(
  reader: Reader,
  { words, by, where, ...paging }: Checked<"search">,
  options: InstanceOptions,
): Promise<Page<SearchHit> & { totalCount: number }> {
  await expectNeeds(reader.snapshot, by === "NAME" ? "fillers" : "lemmas");
  const finder = FINDERS[by](reader, words, options.offsets);
  const matches = await Matches.of(reader, where, undefined);
  const rows = sql`(SELECT document_id, sentence FROM ${matches.inSentences(finder.sentences)})`;
  return textOrderPage(
    reader,
    { rows, place: "sentence", isSlow: true },
    paging,
    options,
    async (places: Place<"sentence">[]) => {
      const [settings, found] = await Promise.all([
        settingsAt(reader, places, options),
        finder.spansAt(places),
      ]);
      return settings.map((setting, at) => {
        const { start, end } = setting.sentence;
        return { ...setting, matches: found[at]!.filter((span) => span.start >= start && span.end <= end) };
      });
    },
  );
}

/** The frames or the rolesets of the word that a search is for, commonest first. Several words have those of their phrase. */
export async function sensesOf(
  reader: Reader,
  layer: Layer,
  { words, where }: Checked<"senses">,
): Promise<WordSense[]> {
  await expectNeeds(reader.snapshot, layer === "predicate" ? "predicates" : "lemmas");
  const [matches, lemmas] = await Promise.all([
    Matches.of(reader, where, undefined),
    targetLemmasOf(reader, [words.replace(/["“”]/g, "")], layer),
  ]);
  if (lemmas.flat().length === 0) return [];
  const sense = raw(layer === "instance" ? "frame" : "roleset");
  const isWord = hasLemma(lemmas.flat());
  const senses = await reader.all<NameTally>(
    sql`SELECT ${sense} AS name, count(*)::DOUBLE AS count FROM ${matches.own(layer, isWord)} GROUP BY 1 ORDER BY 2 DESC, 1`,
  );
  const isParty = allOf([
    isIn(
      sense,
      senses.map(({ name }) => name),
    ),
    isWord,
    raw("NOT is_target"),
  ]);
  const fillers = sql`SELECT ${sense} AS sense, role, ${sense} || ' ' || role AS owner, name_key, name FROM ${matches.fillers(layer, isParty)}`;
  return reader.withTable(fillers, async (table) => {
    const [roles, names] = await Promise.all([
      reader.all<{ sense: string; role: string; count: number }>(
        sql`SELECT sense, role, count(*)::DOUBLE AS count FROM ${table} GROUP BY ALL ORDER BY count DESC, role`,
      ),
      commonestNames(reader, table, TYPICAL_FILLERS),
    ]);
    return senses.map(({ name, count }) => ({
      ...{ name, count },
      roles: roles
        .filter((each) => each.sense === name)
        .map(({ role, count }) => ({ role, count, fillers: names.get(`${name} ${role}`)! })),
    }));
  });
}
