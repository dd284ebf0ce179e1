import { labelsOf, type Roleset, SHARED_ROLES } from "../../lexicon/rolesets.js";
import { connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import type { Resolvers } from "../schema.generated.js";
import { checkSearch } from "./look-up.js";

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
  Predicate: {
    roleset: (predicate, _, context) => rolesetOf(predicate, context),
    arguments: (predicate, _, context) =>
      predicate.arguments.map((argument) => ({
        ...argument,
        role: roleOf(rolesetOf(predicate, context), argument.role),
      })),
  },
};

function rolesetOf({ roleset }: { roleset: string }, { lexicon }: Context): Roleset {
  return lexicon.roleset(roleset)!;
}

function roleOf({ roles }: Roleset, name: string): { name: string; description: string; numbered: boolean } {
  return { name, description: roles[name] ?? SHARED_ROLES[name]!, numbered: name in roles };
}
