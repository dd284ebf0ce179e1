// The settings of the page of frames, such as `frame=Attack&role=Victim:head:city&negated=no`.
import type { GraphQL } from "framespan/browser";
import type { ChosenFramesQuery } from "../../api/queries.generated.js";
import { percent, spaced } from "../../ui/format.js";
import type { Chip } from "../filters/active-filters.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { flagOf } from "../filters/happened.js";
import { isolated, quoted } from "../parts/wording.js";
import { type Question, removing, type Setting, settingOf, valuesOf, withSettings } from "../question.js";
import type { Corpus } from "../selection.js";

export type ChosenFrame = ChosenFramesQuery["frames"]["nodes"][number];

export const ROLE_TESTS = {
  contains: "contains",
  head: "has the head word",
  filled: "is said",
  unsaid: "is unsaid",
};

function roleSettingOf(value: string) {
  const [role = "", test = "filled", ...words] = value.split(":");
  return { role, test, words: words.join(":") };
}

export function instanceFilterOf(
  question: Question,
  { fields, hasPredicates }: Corpus,
): GraphQL.InstanceFilter {
  const list = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  return {
    frames: list(valuesOf(question, "frame")),
    includeDescendants: flagOf(question, "descendants"),
    lexicalUnits: list(valuesOf(question, "unit")),
    roles: list(valuesOf(question, "role").map(roleConditionOf)),
    happened: hasPredicates ? flagOf(question, "happened") : undefined,
    negated: flagOf(question, "negated"),
    hasModal: flagOf(question, "modal"),
    voice: settingOf(question, "voice"),
    minConfidence: Number(settingOf(question, "minConfidence")) || undefined,
    ...documentFilterOf(question, fields),
  };
}

function roleConditionOf(value: string): GraphQL.RoleCondition {
  const { role, test, words } = roleSettingOf(value);
  if (test === "name") return { roles: [role], names: [words] };
  if (test === "head") return { roles: [role], headLemmas: [words] };
  if (test === "contains") return { roles: [role], contains: words };
  return test === "unsaid" ? { roles: [role], unsaid: true } : { roles: [role] };
}

/** Removes a frame, with the roles and lexical units that none of the other frames has. */
function withoutFrame(question: Question, name: string, frames: ChosenFrame[]): Question {
  const rest = removing(question, ["frame", name]);
  if (!settingOf(rest, "frame"))
    return withSettings(rest, { role: "", unit: "", count: "", against: "", descendants: "" });
  const holds = ({ roles, lexicalUnits }: ChosenFrame, [key, value]: Setting) =>
    key === "unit"
      ? lexicalUnits.nodes.some((unit) => unit.name === value)
      : key === "role" && roles.some((role) => role.name === roleSettingOf(value).role);
  return rest.filter((setting) => {
    const holders = frames.filter((frame) => holds(frame, setting));
    return holders.length !== 1 || holders[0]!.name !== name;
  });
}

export function frameChipOf(
  question: Question,
  frames: ChosenFrame[],
  [key, value]: Setting,
): Chip | undefined {
  if (key === "frame") return { text: spaced(value), without: withoutFrame(question, value, frames) };
  const text = {
    descendants: value === "yes" ? "With frames that inherit" : undefined,
    unit: value,
    role: roleTextOf(value),
    negated: value === "yes" ? "Negated" : "Not negated",
    modal: value === "yes" ? "With a modal" : "With no modal",
    voice: `Voice: ${value}`,
    minConfidence: `Confidence from ${percent(Number(value) || 0)}`,
  }[key];
  return typeof text === "string" ? { text } : undefined;
}

function roleTextOf(value: string): string {
  const { role, test, words } = roleSettingOf(value);
  if (test === "name" || test === "head") return `${spaced(role)}: ${isolated(words)}`;
  if (test === "contains") return `${spaced(role)} contains ${quoted(words)}`;
  return `${spaced(role)} ${test === "unsaid" ? ROLE_TESTS.unsaid : ROLE_TESTS.filled}`;
}
