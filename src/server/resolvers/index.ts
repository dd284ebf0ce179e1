import { analysisResolvers } from "../corpus/analyses.js";
import { questionResolvers } from "../corpus/questions.js";
import { corpusResultResolvers } from "../corpus/results.js";
import type { Resolvers } from "../schema.generated.js";
import { resolversWithoutStore } from "./without-store.js";

/** All the resolvers. `bindResolvers` merges them by type, since several have fields of `Query`. */
export const resolvers: Resolvers[] = [
  ...resolversWithoutStore,
  questionResolvers,
  analysisResolvers,
  corpusResultResolvers,
];
