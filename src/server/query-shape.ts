import { type DocumentNode, type FieldNode, GraphQLError, Kind, type ValidationRule } from "graphql";
import { FramespanError } from "../errors.js";
import type { Limits } from "./limits.js";
import { fieldsUnder, keyOf } from "./selection.js";

/** Refuses a query that is too deep or too wide with its fragments expanded, before any other rule reads it. */
export const limitQueryShape =
  (limits: Limits): ValidationRule =>
  (validation) => ({
    Document(document) {
      try {
        return checkShape(document, limits);
      } catch (error) {
        if (!(error instanceof FramespanError)) throw error;
        validation.reportError(new GraphQLError(error.message, { originalError: error }));
        // Returning null removes the document from the walk that all the rules share, so no other rule runs.
        return null;
      }
    },
  });

function checkShape({ definitions }: DocumentNode, limits: Limits): void {
  const fragmentList = definitions.filter((part) => part.kind === Kind.FRAGMENT_DEFINITION);
  const fragments = Object.fromEntries(fragmentList.map((part) => [part.name.value, part]));
  const reached = new Set<FieldNode>();
  const total = { fields: 0, aliases: 0, introspectionAliases: 0 };

  function walk(parents: Parameters<typeof fieldsUnder>[0], depth: number, inIntrospection: boolean): void {
    const { fields, spreads } = fieldsUnder(parents, fragments);
    check(spreads, limits.repeats, "fragments on one object");
    if (fields.length === 0) return;
    check(depth, limits.depth, "levels of fields");
    total.fields += fields.length;
    check(total.fields, limits.fields, "fields");
    const byKey = new Map<string, FieldNode[]>();
    for (const field of fields) {
      reached.add(field);
      byKey.set(keyOf(field), [...(byKey.get(keyOf(field)) ?? []), field]);
    }
    for (const same of byKey.values()) {
      const hasArguments = same.some((field) => field.arguments?.length);
      check(same.length, hasArguments ? limits.repeatsWithArguments : limits.repeats, "repeats of one field");
      const { alias, name } = same[0]!;
      const isIntrospection = inIntrospection || name.value === "__schema" || name.value === "__type";
      if (alias) check(++total.aliases, limits.aliases, "aliases");
      if (alias && isIntrospection)
        check(++total.introspectionAliases, limits.introspectionAliases, "aliases in introspection");
      walk(same, depth + 1, isIntrospection);
    }
  }

  for (const part of definitions) if (part.kind === Kind.OPERATION_DEFINITION) walk([part], 1, false);
  // A fragment that no operation uses is still validated.
  for (const fragment of fragmentList) {
    const { fields } = fieldsUnder([fragment], fragments);
    if (fields.length === 0 || !fields.every((field) => reached.has(field))) walk([fragment], 1, false);
  }
}

function check(amount: number, limit: number, things: string): void {
  if (amount <= limit) return;
  throw new FramespanError(
    "QUERY_TOO_COMPLEX",
    `A query may have at most ${limit.toLocaleString("en")} ${things}, with its fragments expanded.`,
  );
}
