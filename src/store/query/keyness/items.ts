import { sql } from "../../sql.js";
import { type Checked, invalidQuestion } from "../arguments.js";
import { type CountedRows, fillerRows, nameRows, wordRows } from "../counted-rows.js";
import { Matches } from "../matches.js";
import { profileRows, type Relation } from "../profile.js";
import { wordsOf } from "../sizes.js";
import type { Reader } from "../snapshot.js";

/** The occurrences of the items that are compared. They have one key. */
export async function itemRows(reader: Reader, question: Checked<"keyness">): Promise<CountedRows<string>> {
  const { of, name, aliases, roles, where } = question;
  const isOfProfile = of === "DOES" || of === "UNDERGOES" || of === "IS";
  if (isOfProfile && name === undefined) throw invalidQuestion(`keyness of ${of} needs a name`);
  if (!isOfProfile && (name ?? aliases))
    throw invalidQuestion("only keyness of DOES, UNDERGOES or IS takes a name");
  if (roles && of !== "NAME") throw invalidQuestion("only keyness of NAME takes roles");
  switch (of) {
    case "FRAME":
      return wordRows<string>("instance", ["frame"])(reader, question);
    case "ROLESET":
      return wordRows<string>("predicate", ["roleset"])(reader, question);
    case "NAME":
      return roles
        ? fillerRows(reader, { where, roles, by: "NAME", aliases: undefined })
        : nameRows(reader, { where });
    case "LEMMA": {
      const matches = await Matches.of(reader, where, undefined);
      const rows = sql`(SELECT document_key, lower(lemma) AS lemma FROM ${matches.inSentences(wordsOf(reader.snapshot))})`;
      return { keys: ["lemma"], matches, rows };
    }
    default:
      return {
        keys: ["lemma"],
        ...(await profileRows(reader, of.toLowerCase() as Relation, { name: name!, aliases, where })),
      };
  }
}
