import { FramespanError } from "../errors.js";
import type { Frame, LexicalUnit } from "../lexicon/inventory.js";
import type { AlternativeFrame } from "../parser/document.js";
import { MAX_ALTERNATIVES } from "../parser/options.js";
import { checkFirst, connectionOf } from "./connection.js";
import type { Context } from "./context.js";
import type { Resolvers } from "./schema.generated.js";

/** Lower than the library's limit, since a response is built on the server's event loop. */
export const MAX_REQUEST_TEXT_LENGTH = 100_000;

function frameOf({ frame }: { frame: string }, _: unknown, { parser }: Context): Frame {
  return parser.lexicon.frame(frame)!;
}

function unitOf(
  { frame, lexicalUnit }: AlternativeFrame,
  _: unknown,
  { parser }: Context,
): LexicalUnit | null {
  return parser.lexicon.unitsOf(frame).find(({ name }) => name === lexicalUnit) ?? null;
}

export const resolvers: Resolvers = {
  Query: {
    parse(_, { text, tokens, targets, sentences, minConfidence }, { parser, signal }) {
      if (text.length > MAX_REQUEST_TEXT_LENGTH) {
        throw new FramespanError(
          "INPUT_TOO_LARGE",
          `A text may have at most ${MAX_REQUEST_TEXT_LENGTH.toLocaleString("en")} characters, but this has ${text.length.toLocaleString("en")}.`,
        );
      }
      return parser.parse(
        { text, tokens, targets },
        {
          sentences: sentences === "GIVEN" ? "given" : "find",
          minConfidence,
          alternatives: MAX_ALTERNATIVES,
          signal,
        },
      );
    },
    frame: (_, { name }, { parser }) => parser.lexicon.frame(name) ?? null,
  },
  FrameInstance: {
    frame: frameOf,
    lexicalUnit: unitOf,
    alternatives: ({ alternatives = [] }, { first }) => alternatives.slice(0, checkFirst(first)),
    arguments: (instance, _, { parser }) =>
      instance.arguments.map((argument) => ({ ...argument, frame: parser.lexicon.frame(instance.frame)! })),
  },
  AlternativeFrame: { frame: frameOf, lexicalUnit: unitOf },
  Argument: {
    role: ({ frame, role }, _, { parser }) => ({ ...parser.lexicon.role(frame.name, role)!, frame }),
  },
  Frame: {
    id: ({ name }) => `Frame:${name}`,
    roles: (frame) => frame.roles.map((role) => ({ ...role, frame })),
    parents: ({ name }, _, { parser }) => parser.lexicon.parentsOf(name),
    lexicalUnits: ({ name }, page, { parser }) => connectionOf(parser.lexicon.unitsOf(name), page),
  },
  Role: {
    id: ({ frame, name }) => `Role:${frame.name}.${name}`,
  },
  LexicalUnit: {
    id: ({ id }) => `LexicalUnit:${id}`,
    frame: frameOf,
  },
};
