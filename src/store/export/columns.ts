import { wordsUnder } from "../../output/words-under.js";
import type { Cell } from "../../output/write-csv.js";
import type { OffsetUnit } from "../../text/code-points.js";
import type { Span } from "../../text/span.js";
import type { Corpus } from "../corpus.js";
import type { Filter } from "../query/arguments.js";
import type { CorpusDocument } from "../query/documents.js";
import { fieldsOf } from "../query/fields.js";
import type { CorpusInstance } from "../query/instance-details.js";
import { Matches } from "../query/matches.js";
import { sql } from "../sql.js";

/** How things of one kind are laid out in a spreadsheet. */
export type Columns<Item> = [name: string, cell: (item: Item) => Cell][];

/** They are named as those of `parse` are, so that none can clash with a role or another column. */
export async function metadataColumns(corpus: Corpus): Promise<Columns<CorpusDocument>> {
  const fields = await corpus.read(({ snapshot }) => fieldsOf(snapshot));
  return fields.map(({ name }) => [
    `metadata.${name}`,
    ({ metadata }) => {
      const values = metadata.filter(({ field }) => field === name).map(({ value }) => value);
      return values.length > 1 ? values.join(" | ") : values[0];
    },
  ]);
}

/** Where frames are asked for, each role that they fill has a column. Otherwise all share one. */
export async function instanceColumns(
  corpus: Corpus,
  where: Filter,
  unit?: OffsetUnit,
): Promise<Columns<CorpusInstance>> {
  const words = ({ sentence }: CorpusInstance, spans: Span[]): string => wordsUnder(sentence, spans, unit);
  const filled: Columns<CorpusInstance> = where.frames
    ? (await filledRoles(corpus, where)).map((role) => [
        role,
        (each) => words(each, each.arguments.find((other) => other.role === role)?.spans ?? []),
      ])
    : [
        [
          "arguments",
          (each) => each.arguments.map(({ role, spans }) => `${role}: ${words(each, spans)}`).join(" | "),
        ],
      ];
  return [
    ["document_id", (each) => each.document.documentId],
    ["sentence", (each) => each.sentence.index],
    ["instance", (each) => each.index],
    ["sentence_start", (each) => each.sentence.start],
    ["sentence_text", (each) => each.sentence.text],
    ["frame", (each) => each.frame],
    ["lexical_unit", (each) => each.lexicalUnit],
    ["target", (each) => words(each, each.target)],
    ["target_start", (each) => each.target[0]!.start],
    ["target_end", (each) => each.target.at(-1)!.end],
    ["frame_confidence", (each) => each.confidence],
    ["negated", (each) => each.negated],
    ["modal", (each) => each.modal],
    ["voice", (each) => each.voice],
    ...filled,
    ...(await metadataColumns(corpus)).map(([name, cell]): Columns<CorpusInstance>[number] => [
      name,
      (each) => cell(each.document),
    ]),
  ];
}

/** Core roles first. */
function filledRoles(corpus: Corpus, where: Filter): Promise<string[]> {
  return corpus.read(async ({ snapshot, all }) => {
    const matches = await Matches.of(snapshot, where);
    const rows = await all<{ role: string }>(
      sql`SELECT role FROM ${snapshot.table("arguments")} SEMI JOIN ${matches.instances()} USING (document_id, instance)
        GROUP BY role ORDER BY min(core_type), role`,
    );
    return rows.map(({ role }) => role);
  });
}
