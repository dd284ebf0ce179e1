import { quoted } from "../../fields/options.js";
import { type Alias, invalidQuestion } from "../../store/query/arguments.js";
import type { Filled, FilterFlags, RoleCondition, Where } from "./filter-flags.js";

export function whereOf(flags: FilterFlags, aliases: readonly Alias[] = []): Where {
  const {
    includeDescendants,
    negated,
    voice,
    minConfidence,
    minArgumentConfidence,
    metadata,
    modal,
    filled = [],
    unsaid,
  } = flags;
  return {
    frames: flags.frame,
    lexicalUnits: flags.lexicalUnit,
    ...{ rolesets: flags.roleset, lemmas: flags.lemma, cues: flags.cue, words: flags.word },
    ...{ happened: flags.happened, anyRole: flags.anyRole },
    withFrames: flags.withFrame,
    documentIds: flags.document,
    roles: [
      ...filled.map((each) => withFillers(each, aliases)),
      ...(unsaid ? [{ roles: unsaid, unsaid: true }] : []),
    ],
    ...(Array.isArray(modal) ? { modals: modal } : { hasModal: modal }),
    ...{ includeDescendants, negated, voice, minConfidence, minArgumentConfidence, metadata },
  };
}

function withFillers({ alias, ...condition }: Filled, aliases: readonly Alias[]): RoleCondition {
  if (alias === undefined) return condition;
  const fillers = aliases.flatMap(({ name, fillers }) => (name === alias ? fillers : []));
  if (fillers.length === 0)
    throw invalidQuestion(`--aliases must name a table that has the alias ${quoted(alias)}`);
  return { ...condition, fillers };
}
