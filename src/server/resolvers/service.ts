import { createRequire } from "node:module";
import type { Resolvers } from "../schema.generated.js";

const { version } = createRequire(import.meta.url)("../../../package.json");

export const serviceResolvers: Resolvers = {
  Query: {
    service: (_, __, { parser, lexicon, prose, store, limits }) => ({
      version,
      model: parser.model,
      release: lexicon.inventory.release,
      hasDefinitions: prose !== undefined,
      hasStore: store !== undefined,
      limits,
    }),
  },
};
