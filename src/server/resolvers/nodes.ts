import type { Context } from "../context.js";
import type { Resolvers, ResolversParentTypes } from "../schema.generated.js";

export const nodeResolvers: Resolvers = {
  Query: {
    node(_, { id }, context) {
      const [, type = "", key = ""] = /^(\w+):(.*)$/.exec(id) ?? [];
      const node = find(type, key, context);
      // GraphQL tells an object's type by this key.
      return node ? { ...node, __typename: type } : null;
    },
  },
  Frame: { id: ({ name }) => `Frame:${name}` },
  Role: { id: ({ frame, name }) => `Role:${frame.name}.${name}` },
  LexicalUnit: { id: ({ id }) => `LexicalUnit:${id}` },
  SemanticType: { id: ({ name }) => `SemanticType:${name}` },
  FrameRelation: { id: ({ type, parent, child }) => `FrameRelation:${parent}.${type}.${child}` },
};

function find(type: string, key: string, context: Context): ResolversParentTypes["Node"] | undefined {
  const { lexicon, semanticTypes } = context;
  const [frame = "", ...rest] = key.split(".");
  switch (type) {
    case "Frame":
      return lexicon.frame(key);
    case "Role":
      return lexicon.framedRole(frame, rest.join("."));
    case "LexicalUnit":
      return lexicon.inventory.units.find(({ id }) => String(id) === key);
    case "SemanticType":
      return semanticTypes.get(key);
    case "FrameRelation":
      return lexicon.relations.of(frame).find((link) => `${link.parent}.${link.type}.${link.child}` === key);
    default:
      return undefined;
  }
}
