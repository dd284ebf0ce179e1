import { labelsOf, type Roleset, SHARED_ROLES } from "../../lexicon/rolesets.js";
import type { Predicate } from "../../parser/document.js";
import { connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import type { Resolvers } from "../schema.generated.js";
import { checkSearch } from "./look-up.js";

export const predicateFields = {
  roleset: rolesetOf,
  arguments: (predicate: Predicate, _: unknown, context: Context) =>
    predicate.arguments.map((argument) => ({
      ...argument,
      role: roleOf(rolesetOf(predicate, _, context), argument.role),
    })),
};

export const predicateResolvers: Resolvers = {
  Query: {
    roleset: (_, { id }, { lexicon }) => lexicon.roleset(id) ?? null,
    rolesets(_, { lemma, ...page }, context) {
      const wanted = checkSearch(lemma ?? "", context)
        .trim()
        .toLowerCase()
        .replace(/\s+/g, "_");
      const rolesets = context.lexicon.rolesets.filter(({ aliases }) =>
        aliases.some((alias) => lemma == null || alias.slice(0, -2) === wanted),
      );
      return connectionOf(rolesets, page, context);
    },
  },
  Roleset: {
    lemmas: ({ aliases }) => [...new Set(aliases.map((alias) => alias.slice(0, -2).replaceAll("_", " ")))],
    roles: (roleset) => labelsOf(roleset).map((label) => roleOf(roleset, label)),
    frames: ({ frames = [] }, _, { lexicon }) => frames.flatMap((name) => lexicon.frame(name) ?? []),
  },
  Predicate: predicateFields,
};

/** A corpus may have been parsed by a model with rolesets that the server's lacks. Those have only their ids. */
export function rolesetOf({ roleset: id }: { roleset: string }, _: unknown, { lexicon }: Context): Roleset {
  return lexicon.roleset(id) ?? { id, name: "", aliases: [], roles: {} };
}

function roleOf({ roles }: Roleset, name: string): { name: string; description: string; numbered: boolean } {
  return { name, description: roles[name] ?? SHARED_ROLES[name] ?? "", numbered: !(name in SHARED_ROLES) };
}
