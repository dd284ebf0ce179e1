import type { Frame, FramedRole, LexicalUnit } from "../../lexicon/inventory.js";
import { MAX_ALTERNATIVES } from "../../parser/options.js";
import { checkFirst } from "../connection.js";
import type { Context } from "../context.js";
import type { FrameInstanceResolvers, Resolvers } from "../schema.generated.js";

export function frameOf({ frame }: { frame: string }, _: unknown, { lexicon }: Context): Frame {
  return lexicon.expectFrame(frame);
}

export function unitOf(
  { frame, lexicalUnit }: { frame: string; lexicalUnit?: string | null | undefined },
  _: unknown,
  { lexicon }: Context,
): LexicalUnit | null {
  return lexicon.unit(frame, lexicalUnit) ?? null;
}

export function roleOf(
  { frame, role }: { frame: string; role: string },
  _: unknown,
  { lexicon }: Context,
): FramedRole {
  return lexicon.framedRole(frame, role)!;
}

/** Turns the names in an instance into objects of the lexicon. That is in memory, so nothing needs batching. */
const instanceResolvers = {
  frame: frameOf,
  lexicalUnit: unitOf,
  alternatives: ({ alternatives = [] }, { first }) =>
    alternatives.slice(0, checkFirst(first, MAX_ALTERNATIVES)),
  arguments: (instance) => instance.arguments.map((argument) => ({ ...argument, frame: instance.frame })),
} satisfies FrameInstanceResolvers;

export const parseResultResolvers: Resolvers = {
  FrameInstance: instanceResolvers,
  AlternativeFrame: { frame: frameOf, lexicalUnit: unitOf },
  Argument: {
    role: (argument, _, context) =>
      roleOf(argument, _, context) ?? argument.lexicon?.framedRole(argument.frame, argument.role),
  },
};
