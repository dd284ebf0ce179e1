import { quoted } from "../../fields/options.js";
import { type Sql, sql, tableOf } from "../sql.js";
import { wordsIn } from "../words-in.js";
import { type Alias, invalidQuestion } from "./arguments.js";

/**
 * Adds the column `alias` to some rows of `arguments`. It is null for a filler that has none. A form, which is one
 * spelling of an alias, matches the filler's head, the head's lemma, or a run of whole words that includes the head.
 * Case matters only in a form with a capital, and the stop of an abbreviation may be left out.
 */
export function withAliases(rows: Sql, aliases: readonly Alias[]): Sql {
  const words = wordsOfForms(aliases);
  if (words.length === 0) return sql`(SELECT *, NULL::VARCHAR AS alias FROM ${rows})`;
  const cased = (column: Sql): Sql => sql`if(form = lower(form), lower(${column}), ${column})`;
  return sql`(
    WITH fillers AS (SELECT *, head.text AS head_text FROM ${rows}),
      forms AS (FROM ${tableOf(words, ["alias", "form", "word"])}),
      heads AS (SELECT text, head_lemma, head_text, unnest([lower(head_lemma), lower(head_text), lower(rtrim(head_text, '.'))]) AS head_word
        FROM (SELECT DISTINCT text, head_lemma, head_text FROM fillers)),
      matches AS (SELECT text, head_lemma, head_text, first(alias ORDER BY length(form) DESC, form) AS alias
        FROM heads JOIN forms ON head_word = lower(word)
        WHERE form IN (${cased(sql`head_lemma`)}, ${cased(sql`head_text`)}, ${cased(sql`rtrim(head_text, '.')`)})
          OR (form <> word AND contains(${spaced(cased(sql`text`))}, ${spaced(sql`form`)}))
        GROUP BY text, head_lemma, head_text)
    FROM fillers LEFT JOIN matches USING (text, head_lemma, head_text))`;
}

/** The text with punctuation removed and a space on each side of every word, so that `contains` matches whole words. */
function spaced(text: Sql): Sql {
  return sql`regexp_replace(' ' || ${text} || ' ', '[^\\pL\\pN]+', ' ', 'g')`;
}

/** The alias of each form. `formsOf` gives the forms under which a typed filler is looked for. */
export function aliasesByForm(
  aliases: readonly Alias[],
  formsOf: (filler: string) => string[],
): Map<string, string> {
  const owners = new Map<string, string>();
  for (const { name, fillers } of aliases) {
    for (const form of fillers.flatMap(formsOf).filter(Boolean)) {
      if ((owners.get(form) ?? name) !== name)
        throw invalidQuestion(
          `${quoted(form)} has two aliases, ${quoted(owners.get(form)!)} and ${quoted(name)}`,
        );
      owners.set(form, name);
    }
  }
  return owners;
}

/** A row for each word of each form, since any of them may be the head. */
function wordsOfForms(aliases: readonly Alias[]): { alias: string; form: string; word: string }[] {
  return [...aliasesByForm(aliases, (text) => [wordsIn([{ text }])])].flatMap(([form, alias]) =>
    [...new Set([...form.split(" "), ...form.split(/[^\p{L}\p{N}]+/u)])]
      .filter(Boolean)
      .map((word) => ({ alias, form, word })),
  );
}
