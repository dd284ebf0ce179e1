import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { validate } from "../../validate.js";

/** The most items of a list in a question. Lists of aliases and of document ids may have `MAX_LONG_ITEMS`. */
const MAX_ITEMS = 2000;
const MAX_LONG_ITEMS = 50_000;
const MAX_CONDITIONS = 20;
const MAX_GROUPINGS = 4;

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
const flag = optional(z.boolean());
const fieldValue = z.union([z.string(), z.number(), z.boolean()], "expected a string, a number or a boolean");

const metadata = listOf(
  z.strictObject({
    field: z.string(),
    values: choiceOf(fieldValue),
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
    unsaid: flag,
  })
  .refine(
    ({ unsaid, headLemmas, texts, contains, fillers }) =>
      !(unsaid && (headLemmas ?? texts ?? contains ?? fillers)),
    "expected no test of the filler where a role is unsaid",
  );

const filter = z.strictObject({
  frames: names,
  includeDescendants: flag,
  lexicalUnits: choiceOf(z.string().regex(/\.\w+$/, "expected a lemma and a part of speech, such as buy.v")),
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

const grouping = z.strictObject({
  field: z.string(),
  period: optional(z.enum(["YEAR", "QUARTER", "MONTH", "DAY"])),
});

const groupBy = listOf(grouping, MAX_GROUPINGS).refine(
  (groupings = []) => groupings.filter(({ period }) => period).length <= 1,
  "expected at most one period",
);

/** The arguments that choose a page. Without `first`, the page is the whole list. */
const page = { first: optional(z.int32().min(0)), after: optional(z.string()) };

const fillers = {
  roles,
  by: z.enum(["HEAD_LEMMA", "TEXT", "ALIAS"]).default("HEAD_LEMMA"),
  aliases: listOf(
    z.strictObject({ name: z.string(), fillers: z.array(z.string()).max(MAX_ITEMS) }),
    MAX_LONG_ITEMS,
  ),
};

/** The arguments of each question, as the fields of `Corpus` in the GraphQL schema have them. */
export const QUESTIONS = {
  documents: z.strictObject({ metadata, ...page }),
  instances: z.strictObject({ where, ...page }),
  sample: z.strictObject({ where, first: z.int32().min(0).default(20), seed: z.int().default(1) }),
  instanceCount: z.strictObject({ where, groupBy }),
  frameCounts: z.strictObject({ where, groupBy, ...page }),
  fillerCounts: z.strictObject({ where, groupBy, ...fillers, ...page }),
  rolePairCounts: z.strictObject({ where, groupBy, ...fillers, otherRoles: roles, byFrame: flag, ...page }),
  framePairCounts: z.strictObject({ where, groupBy, ...page }),
};

export type Question = keyof typeof QUESTIONS;

export const QUESTION_NAMES = Object.keys(QUESTIONS) as Question[];

export type QuestionInput<Name extends Question> = z.input<(typeof QUESTIONS)[Name]>;
export type Checked<Name extends Question> = z.output<(typeof QUESTIONS)[Name]>;

export type Filter = z.output<typeof filter>;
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
