import { wordsUnder } from "../../output/words-under.js";
import type { Cell } from "../../output/write-csv.js";
import type { FrameInstance, Predicate, PredicateArgument } from "../../parser/document.js";
import type { Span } from "../../text/span.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Filter } from "../query/arguments.js";
import type { CorpusDocument } from "../query/documents.js";
import type { Field } from "../query/fields.js";
import type { CorpusInstance, CorpusPredicate } from "../query/instance-details.js";
import { Matches } from "../query/matches.js";
import type { Setting } from "../query/sentences.js";
import { sql } from "../sql.js";
import { valuesByField } from "./metadata-object.js";

/** The columns of a spreadsheet that has a row for each item. */
export type Columns<Item> = [name: string, cell: (item: Item) => Cell][];

export const PAGE_COLUMN: Columns<Setting>[number] = ["page", (each) => each.sentence.page];

/** A column for each metadata field. Names begin with `metadata.`, so that none can clash with a role or another column. */
export function metadataColumns<Item>(
  fields: readonly Field[],
  documentOf: (item: Item) => CorpusDocument,
): Columns<Item> {
  // A document's values are indexed once, since a search for each column would take time quadratic in columns.
  const indexes = new WeakMap<CorpusDocument, ReturnType<typeof valuesByField>>();
  return fields.map(({ name }) => [
    `metadata.${name}`,
    (item) => {
      const document = documentOf(item);
      if (!indexes.has(document)) indexes.set(document, valuesByField(document.metadata));
      const values = indexes.get(document)!.get(name) ?? [];
      return values.length > 1 ? values.join(" | ") : values[0];
    },
  ]);
}

/** If the filter names frames, each role that they fill has a column. Otherwise all arguments share one. */
export async function instanceColumns(
  corpus: Corpus,
  where: Filter,
  fields: readonly Field[],
  options: AskOptions,
): Promise<Columns<CorpusInstance>> {
  const words = ({ sentence }: CorpusInstance, spans: Span[]): string =>
    wordsUnder(sentence, spans, options.offsets);
  const roles = where.frames && (await filledRoles(corpus, where, options));
  const filled: Columns<CorpusInstance> = roles
    ? roles.map((role) => [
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
    ...metadataColumns(fields, (each: CorpusInstance) => each.document),
    ...meaningColumns(roles),
    PAGE_COLUMN,
  ];
}

/** Who does it, to whom or what, and a third party such as a recipient. */
const PARTY_ROLES = ["ARG0", "ARG1", "ARG2"];

/** A predicate's arguments share one column, since most roles mean different things in each roleset. */
export function predicateColumns(
  fields: readonly Field[],
  { offsets }: AskOptions,
): Columns<CorpusPredicate> {
  const words = ({ sentence }: Setting, spans: Span[]): string => wordsUnder(sentence, spans, offsets);
  return [
    ["document_id", (each) => each.document.documentId],
    ["sentence", (each) => each.sentence.index],
    ["predicate", (each) => each.index],
    ["sentence_start", (each) => each.sentence.start],
    ["sentence_text", (each) => each.sentence.text],
    ["roleset", (each) => each.roleset],
    ["lemma", (each) => each.lemma],
    ["target", (each) => words(each, each.target)],
    ["target_start", (each) => each.target[0]!.start],
    ["target_end", (each) => each.target.at(-1)!.end],
    ["predicate_confidence", (each) => each.confidence],
    ["negated", (each) => each.negated],
    ["modal", (each) => each.modal],
    ["voice", (each) => each.voice],
    [
      "arguments",
      (each) => each.arguments.map(({ role, spans }) => `${role}: ${words(each, spans)}`).join(" | "),
    ],
    ...meaningColumns(),
    ...nameColumns(PARTY_ROLES),
    PAGE_COLUMN,
    ...metadataColumns(fields, (each: CorpusPredicate) => each.document),
  ];
}

/** Whether it happened, and the names of its fillers: in a column for each of some roles, or else in one for all. */
function meaningColumns(roles?: readonly string[]): Columns<FrameInstance | Predicate> {
  const allNames = (each: FrameInstance | Predicate): string =>
    each.arguments.flatMap(({ role, fillers }) => fillers.map(({ name }) => `${role}: ${name}`)).join(" | ");
  const named: Columns<FrameInstance | Predicate> = roles ? nameColumns(roles) : [["names", allNames]];
  return [["happened", (each) => each.happened], ["cue", (each) => each.cue?.lemma], ...named];
}

function nameColumns(roles: readonly string[]): Columns<FrameInstance | Predicate> {
  const namesOf = ({ fillers }: PredicateArgument): string[] => fillers.map(({ name }) => name);
  return roles.map((role) => [
    `${role}.names`,
    (each) => each.arguments.flatMap((other) => (other.role === role ? namesOf(other) : [])).join(" | "),
  ]);
}

/** The roles that some matching instance fills, core roles first. */
function filledRoles(corpus: Corpus, where: Filter, options: AskOptions): Promise<string[]> {
  return corpus.read(async (reader) => {
    const { snapshot, all } = reader;
    const matches = await Matches.of(reader, where, "instance");
    const rows = await all<{ role: string }>(
      sql`SELECT role FROM ${snapshot.table("arguments")} SEMI JOIN ${matches.own("instance")} USING (document_key, instance)
        GROUP BY role ORDER BY min(core_type), role`,
    );
    return rows.map(({ role }) => role);
  }, options);
}
