import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { MENTION_TYPES } from "../../lexicon/mention-types.js";
import { validate } from "../../validate.js";

/** The most items of a list in a question. Lists of aliases and of document ids may have `MAX_LONG_ITEMS`. */
const MAX_ITEMS = 2000;
const MAX_LONG_ITEMS = 50_000;
const MAX_CONDITIONS = 20;
const MAX_GROUPINGS = 4;
const MAX_EXAMPLES = 10;
/** The most characters of a name, or of the words to search for. */
const MAX_PHRASE_LENGTH = 300;
/** An example may be a long sentence of the corpus. */
const MAX_EXAMPLE_LENGTH = 1000;
/** The most fillers or examples that are listed under one count. */
const MAX_LISTED = 20;

/** An optional value. GraphQL may give null for it, which is read as absent. */
const optional = <Value extends z.ZodType>(value: Value) =>
  value.nullish().transform((given) => given ?? undefined);

/** A list of alternatives. A row must match one of them, so an empty list matches nothing. */
const choiceOf = <Item extends z.ZodType>(item: Item, most = MAX_ITEMS) => optional(z.array(item).max(most));

/** A list whose items all apply, so an empty list is the same as none. */
const listOf = <Item extends z.ZodType>(item: Item, most: number) =>
  choiceOf(item, most).transform((items) => (items?.length ? items : undefined));

const names = choiceOf(z.string());
const roles = z.array(z.string()).min(1, "expected at least one role").max(MAX_ITEMS);
const share = optional(z.number().min(0).max(1));
const phrase = z.string().max(MAX_PHRASE_LENGTH).regex(/\S/, "expected a word");
const flag = optional(z.boolean());
const fieldValue = z.union([z.string(), z.number(), z.boolean()], "expected a string, a number or a boolean");

const metadata = listOf(
  z.strictObject({
    field: z.string(),
    values: choiceOf(fieldValue),
    except: choiceOf(fieldValue),
    min: optional(fieldValue),
    max: optional(fieldValue),
    missing: flag,
  }),
  MAX_CONDITIONS,
);

const roleCondition = z
  .strictObject({
    roles,
    headLemmas: names,
    texts: names,
    contains: optional(z.string()),
    fillers: names,
    names,
    fillerHeads: names,
    exceptTarget: flag,
    unsaid: flag,
  })
  .refine(
    ({ unsaid, headLemmas, texts, contains, fillers, names, fillerHeads, exceptTarget }) =>
      !(unsaid && (headLemmas ?? texts ?? contains ?? fillers ?? names ?? fillerHeads ?? exceptTarget)),
    "expected no test of the filler where a role is unsaid",
  );

/** A lemma and its sense: a number, or that of a light verb or of a verb that PropBank lacks. */
export const ROLESET_ID = /.\.(\d{2,3}|LV|XX)$/;

const filter = z.strictObject({
  frames: names,
  includeDescendants: flag,
  lexicalUnits: names,
  rolesets: choiceOf(z.string().regex(ROLESET_ID, "expected a lemma and a sense, such as buy.01")),
  lemmas: names,
  happened: flag,
  cues: names,
  anyRole: names,
  words: choiceOf(phrase, MAX_CONDITIONS),
  roles: listOf(roleCondition, MAX_CONDITIONS),
  negated: flag,
  hasModal: flag,
  modals: names,
  voice: optional(z.enum(["active", "passive"])),
  minConfidence: share,
  minArgumentConfidence: share,
  withFrames: names,
  documentIds: choiceOf(z.string(), MAX_LONG_ITEMS),
  metadata,
});

const where = filter.nullish().transform((given) => given ?? filter.parse({}));

const period = optional(z.enum(["DECADE", "YEAR", "QUARTER", "MONTH", "DAY"]));

const grouping = z.strictObject({ field: z.string(), period, skipEmpty: flag });

const groupBy = listOf(grouping, MAX_GROUPINGS).refine(
  (groupings = []) => groupings.filter(({ period }) => period).length <= 1,
  "expected at most one period",
);

/** The arguments that choose a page. Without `first`, the page is the whole list. */
const page = { first: optional(z.int32().min(0)), after: optional(z.string()) };

const fillers = {
  roles,
  by: z.enum(["HEAD_LEMMA", "TEXT", "ALIAS", "NAME"]).default("HEAD_LEMMA"),
  aliases: listOf(
    z.strictObject({ name: z.string(), fillers: z.array(z.string()).max(MAX_ITEMS) }),
    MAX_LONG_ITEMS,
  ),
};

const counting = { where, groupBy, hideZeros: flag };

/** Which events are meant: those like some examples or patterns, whose cells meet some conditions. */
const events = {
  like: listOf(z.string().max(MAX_EXAMPLE_LENGTH).regex(/\S/, "expected a word"), MAX_EXAMPLES),
  patterns: listOf(
    z
      .strictObject({
        frame: optional(z.string()),
        roleset: optional(z.string()),
        columns: z.array(z.strictObject({ name: phrase, role: z.string() })).max(MAX_CONDITIONS),
      })
      .refine(({ frame, roleset }) => !frame !== !roleset, "expected either a frame or a roleset"),
    MAX_CONDITIONS,
  ),
  where,
  cells: listOf(
    z.strictObject({
      column: z.string(),
      names,
      contains: optional(z.string()),
      min: optional(z.number()),
      max: optional(z.number()),
      unit: optional(z.string()),
    }),
    MAX_CONDITIONS,
  ),
};

const eventOrder = z.strictObject({
  column: z.string(),
  by: z.enum(["NAME", "AMOUNT"]).default("NAME"),
  descending: flag,
});

const listed = z.int32().min(0).max(MAX_LISTED).default(3);

const keyness = {
  of: z.enum(["FRAME", "ROLESET", "LEMMA", "NAME", "DOES", "UNDERGOES", "IS"]),
  name: optional(phrase),
  aliases: names,
  roles: optional(roles),
  field: z.string(),
  period,
  a: z.array(fieldValue).min(1, "expected at least one value").max(MAX_ITEMS),
  b: choiceOf(fieldValue),
  unit: optional(z.string()),
  minCount: z.int32().min(1).default(1),
};

/** The arguments of each question, as the fields of `Corpus` in the GraphQL schema have them. */
export const QUESTIONS = {
  events: z.strictObject({ ...events, orderBy: optional(eventOrder), ...page }),
  eventCounts: z.strictObject({ ...events, column: optional(z.string()), ...counting, ...page }),
  eventSums: z.strictObject(events),
  search: z.strictObject({
    words: phrase,
    by: z.enum(["WORDS", "LEMMA", "NAME"]).default("WORDS"),
    where,
    ...page,
  }),
  senses: z.strictObject({ words: phrase, where }),
  names: z.strictObject({
    search: optional(z.string()),
    types: choiceOf(z.enum(MENTION_TYPES)),
    includeCommon: flag,
    ...counting,
    ...page,
  }),
  profile: z.strictObject({
    name: phrase,
    aliases: names,
    others: listed,
    examples: listed,
    ...counting,
    ...page,
  }),
  keyness: z.strictObject({ ...keyness, where, ...page }),
  documents: z.strictObject({ metadata, withText: flag, ...page }),
  sentences: z.strictObject({ documentId: z.string(), from: z.int32().min(0).default(0), ...page }),
  instances: z.strictObject({ where, ...page }),
  predicates: z.strictObject({ where, ...page }),
  sample: z.strictObject({ where, first: z.int32().min(0).default(20), seed: z.int().default(1) }),
  instanceCount: z.strictObject(counting),
  predicateCount: z.strictObject(counting),
  frameCounts: z.strictObject({ ...counting, ...page }),
  rolesetCounts: z.strictObject({ ...counting, ...page }),
  fillerCounts: z.strictObject({ ...counting, ...fillers, ...page }),
  rolePairCounts: z.strictObject({ ...counting, ...fillers, otherRoles: roles, byFrame: flag, ...page }),
  framePairCounts: z.strictObject({ ...counting, ...page }),
};

export type Question = keyof typeof QUESTIONS;

export const QUESTION_NAMES = Object.keys(QUESTIONS) as Question[];

export type QuestionInput<Name extends Question> = z.input<(typeof QUESTIONS)[Name]>;
export type Checked<Name extends Question> = z.output<(typeof QUESTIONS)[Name]>;

export type Filter = z.output<typeof filter>;
export type EventQuestion = Pick<Checked<"events">, keyof typeof events>;
export type RoleCondition = z.output<typeof roleCondition>;
export type MetadataCondition = NonNullable<Filter["metadata"]>[number];
export type Grouping = z.output<typeof grouping>;
export type FieldValue = string | number | boolean;
export type Alias = NonNullable<Checked<"fillerCounts">["aliases"]>[number];

export function checkArguments<Name extends Question>(question: Name, given: unknown): Checked<Name> {
  return validate(QUESTIONS[question] as z.ZodType, given, invalidQuestion) as Checked<Name>;
}

export function invalidQuestion(problem: string): FramespanError {
  return new FramespanError("INVALID_INPUT", `The question is not valid: ${problem}.`);
}
