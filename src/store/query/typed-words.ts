// People type "regimes" for the lemma "regime", and "charge" for the lexical unit "charge.v". A typed word stands for
// itself if the corpus has it as a lemma, and otherwise for the lemmas there that inflect into it.
import { quoted } from "../../fields/options.js";
import { basesOf } from "../../lexicon/inflect.js";
import { type LexicalUnit, lemmaOf } from "../../lexicon/inventory.js";
import { irregularLemma } from "../../lexicon/irregular-forms.js";
import { isIn, joined, raw, type Sql, sql } from "../sql.js";
import { wordsIn } from "../words-in.js";
import { type Filter, invalidQuestion } from "./arguments.js";
import { LAYERS, type Layer, meets } from "./layers.js";
import type { Reader } from "./snapshot.js";
import { WordQuery } from "./word-query.js";

const ANY_PART = ["n", "v", "a"];

/** Ends the name of a lexical unit. */
const PART_OF_SPEECH = /\.\w+$/;

/** No word is longer, and the rules of spelling take time by the letter. */
const MAX_WORD_LENGTH = 60;

/** The most words that are looked for in the text, since each is a test of every sentence. */
const MAX_LOOKED_UP = 20;

export function plainWords(typed: string): string {
  return wordsIn([{ text: typed.toLowerCase() }]);
}

/** The lemmas that a word may be a form of. Of several words, the first or the last may inflect: "gave up", "tax cuts". */
export function basesIn(words: string, parts: readonly string[]): string[] {
  if (words.length > MAX_WORD_LENGTH) return [];
  const own = words.split(" ");
  return parts.flatMap((part) => {
    const place = part === "v" ? 0 : own.length - 1;
    const bases = [irregularLemma(own[place]!, part) ?? [], basesOf(own[place]!, part)].flat();
    return bases.map((base) => own.with(place, base).join(" "));
  });
}

export function choose(word: string, bases: readonly string[], known: ReadonlySet<string>): string[] {
  return known.has(word) ? [word] : bases.filter((base) => known.has(base));
}

/** Which of some values are in the first column of a query. */
export async function knownIn({ all }: Reader, rows: Sql, values: readonly string[]): Promise<Set<string>> {
  if (values.length === 0) return new Set();
  const found = await all<{ value: string }>(
    sql`SELECT DISTINCT value FROM (${rows}) AS known (value) WHERE ${isIn(raw("value"), values)}`,
  );
  return new Set(found.map(({ value }) => value));
}

/** Some typed words, and the lemmas that they stand for among those that `rows` selects in lower case. */
export async function withLemmas(reader: Reader, typed: readonly string[], rows: Sql): Promise<string[]> {
  const words = typed.map(plainWords).map((word) => ({ word, bases: basesIn(word, ANY_PART) }));
  const known = await knownIn(
    reader,
    rows,
    words.flatMap(({ word, bases }) => (bases.length > 0 ? [word, ...bases] : [])),
  );
  return [...typed, ...words.flatMap(({ word, bases }) => [word, ...choose(word, bases, known)])];
}

/** A predicate's lemma is that of its own word, so a phrasal verb is known by its roleset. */
const PHRASAL_LEMMA = raw("replace(split_part(roleset, '.', 1), '_', ' ')");

/** For each typed word, the lemmas of instances or of predicates that it stands for. */
export async function targetLemmasOf(
  reader: Reader,
  typed: readonly string[],
  layer: Layer,
): Promise<string[][]> {
  const words = typed.map(plainWords).map((word) => ({ word, bases: basesIn(word, ANY_PART) }));
  const table = reader.snapshot.table(LAYERS[layer].own);
  const hasPhrase = words.some(({ word }) => word.includes(" "));
  const rows = sql`SELECT ${hasPhrase ? sql`unnest([lemma, ${PHRASAL_LEMMA}])` : raw("lemma")} FROM ${table}`;
  const known = await knownIn(
    reader,
    rows,
    words.flatMap(({ word, bases }) => [word, ...bases]),
  );
  return words.map(({ word, bases }) => choose(word, bases, known));
}

/** Whether the word of an instance or a predicate has one of some lemmas. */
export function hasLemma(lemmas: readonly string[]): Sql {
  const phrases = lemmas.filter((lemma) => lemma.includes(" "));
  const own = isIn(raw("lemma"), lemmas);
  return phrases.length > 0 ? sql`(${own} OR ${isIn(PHRASAL_LEMMA, phrases)})` : own;
}

export function isBareWord(unit: string): boolean {
  return !PART_OF_SPEECH.test(unit);
}

/** For each typed word or name of a lexical unit, the units of the corpus that it stands for. */
export async function lexicalUnitsOf({ snapshot }: Reader, typed: readonly string[]): Promise<string[][]> {
  const byLemma = await snapshot.cached("lexical units", async ({ all }) => {
    const units = await all<LexicalUnit>(
      sql`SELECT DISTINCT lexical_unit AS name FROM ${snapshot.table("instances")} WHERE lexical_unit IS NOT NULL`,
    );
    const names = new Map<string, string[]>();
    for (const unit of units) {
      const lemma = lemmaOf(unit).toLowerCase();
      names.set(lemma, [...(names.get(lemma) ?? []), unit.name]);
    }
    return names;
  });
  const known = new Set(byLemma.keys());
  return typed.map((name) => {
    if (!isBareWord(name))
      return byLemma.get(lemmaOf({ name } as LexicalUnit).toLowerCase())?.filter((own) => own === name) ?? [];
    const word = plainWords(name);
    return choose(word, basesIn(word, ANY_PART), known).flatMap((lemma) => byLemma.get(lemma)!);
  });
}

/** Those of some words that a sentence of the corpus has. */
async function wordsInText({ snapshot, all }: Reader, words: readonly string[]): Promise<string[]> {
  const typed = words.filter((word) => /[\p{L}\p{N}]/u.test(word)).slice(0, MAX_LOOKED_UP);
  if (typed.length === 0) return [];
  const isIndexed = await meets(snapshot, "lemmas");
  const tests = typed.map((word) =>
    isIndexed
      ? new WordQuery(`"${word.replace(/["“”]/g, "")}"`).condition
      : sql`${plainWords(word)} IN (lower(text), lower(lemma))`,
  );
  const [row] = await all<{ found: (boolean | null)[] }>(
    sql`SELECT [${joined(tests.map((test) => sql`bool_or(${test})`))}] AS found FROM ${snapshot.table(isIndexed ? "sentences" : "tokens")}`,
  );
  return typed.filter((_, index) => row!.found[index]);
}

/** Refuses a word that is in the text but never has the asked analysis, since a count of 0 would read as its absence. */
export async function refuseUnanalysed(
  reader: Reader,
  words: readonly string[],
  lack: string,
): Promise<void> {
  const [word] = await wordsInText(reader, words);
  if (word !== undefined) throw invalidQuestion(`${quoted(word)} occurs in the corpus, but ${lack}`);
}

/**
 * Says which of a filter's lexical units and rolesets the corpus lacks although their words are in its text. Their
 * counts stay 0, as in release 1.0.
 */
export async function notesOnSenses(
  reader: Reader,
  { lexicalUnits = [], rolesets = [] }: Filter,
): Promise<string[]> {
  const named = lexicalUnits.filter((unit) => !isBareWord(unit));
  const found = named.length > 0 ? await lexicalUnitsOf(reader, named) : [];
  const known = await knownIn(
    reader,
    sql`SELECT roleset FROM ${reader.snapshot.table("predicates")}`,
    rolesets,
  );
  const unused = {
    "lexical unit": named.filter((_, index) => found[index]!.length === 0),
    roleset: rolesets.filter((id) => !known.has(id)).map((id) => id.replaceAll("_", " ")),
  };
  const notes = Object.entries(unused).map(async ([kind, names]) =>
    (
      await wordsInText(
        reader,
        names.map((name) => lemmaOf({ name } as LexicalUnit)),
      )
    ).map(
      (word) =>
        `${quoted(word)} occurs in the corpus, but never as that ${kind}. Search for it to see its frames and rolesets.`,
    ),
  );
  return (await Promise.all(notes)).flat();
}
