import type { Resolvers } from "../schema.generated.js";

export const serviceResolvers: Resolvers = {
  Query: {
    service: (_, __, { version, parser, lexicon, prose, store, limits }) => ({
      version,
      model: parser.model,
      release: lexicon.inventory.release,
      hasDefinitions: prose !== undefined,
      hasStore: store !== undefined,
      limits,
    }),
  },
};
