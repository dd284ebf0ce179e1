import { type Command, InvalidArgumentError, Option } from "commander";
import type { QuestionInput } from "../../store/query/arguments.js";
import { repeated } from "../input-flags.js";
import { encodingOption, numberFrom } from "../options.js";

export type Where = NonNullable<QuestionInput<"instances">["where"]>;
export type RoleCondition = NonNullable<Where["roles"]>[number];
type MetadataCondition = NonNullable<Where["metadata"]>[number];

/** A `--filled` condition. Its `alias` is a name in the `--aliases` table, which is read later. */
export type Filled = RoleCondition & { alias?: string };

export interface FilterFlags
  extends Pick<
    Where,
    | "includeDescendants"
    | "happened"
    | "anyRole"
    | "negated"
    | "voice"
    | "minConfidence"
    | "minArgumentConfidence"
  > {
  frame?: string[];
  lexicalUnit?: string[];
  roleset?: string[];
  lemma?: string[];
  cue?: string[];
  word?: string[];
  filled?: Filled[];
  unsaid?: string[];
  modal?: string[] | boolean;
  withFrame?: string[];
  document?: string[];
  metadata?: MetadataCondition[];
}

/** Gathers names from a flag that may be repeated, or hold several between commas. */
export function names(value: string, earlier: string[] | boolean = []): string[] {
  return [...(Array.isArray(earlier) ? earlier : []), ...value.split(",").map((name) => name.trim())];
}

export function metadataOption(): Option {
  return new Option(
    "--metadata <condition>",
    "FIELD=VALUE, FIELD>=LEAST, FIELD<=MOST, or FIELD= for none; may be repeated",
  ).argParser(metadataCondition);
}

export function withFilterFlags(command: Command): Command {
  const share = numberFrom("number", 0, 1);
  command
    .option("--frame <names>", "any of these frames", names)
    .option("--include-descendants", "and the frames that inherit from them, with roles mapped")
    .option("--lexical-unit <names>", "any of these, such as buy.v, or buy for every part of speech", names)
    .option("--roleset <names>", "any of these, such as buy.01", names)
    .option("--lemma <words>", "the target is one of these words, in any form", names)
    .option("--happened", "only events that the text presents as real")
    .option("--no-happened", "only events that it does not")
    .option("--cue <words>", "the word that bears on that is one of these, such as agree", names)
    .option("--word <words>", "the sentence has these words; may be repeated, for any of them", repeated)
    .option("--any-role <name>", "this name or head word fills some role; may be repeated", repeated)
    .option(
      "--filled <condition>",
      "ROLE, ROLE:NAME, ROLE=HEAD_LEMMA, ROLE==TEXT, ROLE~PART_OF_TEXT or ROLE@ALIAS; may be repeated",
      roleCondition,
    )
    .option("--aliases <file>", 'a table with the columns "filler" and "alias"')
    .addOption(encodingOption())
    .option("--unsaid <roles>", "the sentence fills none of these roles", names)
    .option("--negated", "only negated targets")
    .option("--no-negated", "only targets that are not negated")
    .option("--modal [lemmas]", "only targets with a modal auxiliary, or with one of these", names)
    .option("--no-modal", "only targets with no modal auxiliary")
    .addOption(new Option("--voice <voice>", "only verbs in this voice").choices(["active", "passive"]))
    .option("--min-confidence <share>", "leave out instances below this, from 0 to 1", share)
    .option("--min-argument-confidence <share>", "count no argument below this", share)
    .option("--with-frame <names>", "the sentence also evokes one of these", names);
  return withDocumentFlags(command);
}

export function withDocumentFlags(command: Command): Command {
  return command
    .option("--document <id>", "only this document; may be repeated", repeated)
    .addOption(metadataOption());
}

const FILLER_TESTS = {
  "==": (text: string) => ({ texts: [text] }),
  "=": (lemmas: string) => ({ headLemmas: names(lemmas) }),
  "~": (contains: string) => ({ contains }),
  ":": (name: string) => ({ names: [name] }),
  "@": (alias: string) => ({ alias }),
};

function roleCondition(text: string, earlier: Filled[] = []): Filled[] {
  const [roles, sign, value] = text.split(/(==|=|~|@|:)(.*)/s) as [
    string,
    (keyof typeof FILLER_TESTS)?,
    string?,
  ];
  return [...earlier, { roles: names(roles), ...(sign && FILLER_TESTS[sign](value!)) }];
}

/** Adds a `--metadata` condition to the earlier ones. Values of one field are merged, so that any of them matches. */
function metadataCondition(text: string, earlier: MetadataCondition[] = []): MetadataCondition[] {
  const [field, sign, value] = text.split(/([<>]?=)(.*)/s).map((part) => part.trim()) as [
    string,
    string?,
    string?,
  ];
  if (value === undefined)
    throw new InvalidArgumentError("Expected FIELD=VALUE, or in quotes 'FIELD>=LEAST' or 'FIELD<=MOST'.");
  if (field.endsWith("!"))
    throw new InvalidArgumentError("There is no !=. Repeat the flag with each value that you want.");
  if (sign !== "=") return [...earlier, sign === ">=" ? { field, min: value } : { field, max: value }];
  if (value === "") return [...earlier, { field, missing: true }];
  const same = earlier.find((other) => other.field === field && other.values);
  return [...earlier.filter((other) => other !== same), { field, values: [...(same?.values ?? []), value] }];
}
