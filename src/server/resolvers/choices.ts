import { FramespanError } from "../../errors.js";
import { RELATION_TYPES } from "../../lexicon/relations.js";

/** Checks a list of FrameNet's terms, such as core types. They are plain strings in the schema, so a misspelt one would otherwise match nothing. */
export function checkChoices(
  argument: string,
  given: readonly string[] | null | undefined,
  choices: readonly string[],
): readonly string[] {
  if (!given) return choices;
  if (given.length > choices.length || given.some((word) => !choices.includes(word))) {
    const wrong = given.find((word) => !choices.includes(word));
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected "${argument}" to be among ${choices.join(", ")}, but it has ${wrong === undefined ? "repeats" : `"${wrong}"`}.`,
    );
  }
  return given;
}

export function checkTypes(types: readonly string[] | null | undefined): readonly string[] {
  return checkChoices("types", types, RELATION_TYPES);
}
