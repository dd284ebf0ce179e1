import { analysisResolvers } from "../corpus/analyses.js";
import { questionResolvers } from "../corpus/questions.js";
import { corpusResultResolvers } from "../corpus/results.js";
import type { Resolvers } from "../schema.generated.js";
import { exampleResolvers } from "./examples.js";
import { frameResolvers } from "./frames.js";
import { parseResultResolvers } from "./instances.js";
import { lookUpResolvers } from "./look-up.js";
import { nodeResolvers } from "./nodes.js";
import { parseResolvers } from "./parse.js";
import { predicateResolvers } from "./predicates.js";
import { serviceResolvers } from "./service.js";

/** All the resolvers. `bindResolvers` merges them by type, since several have fields of `Query`. */
export const resolvers: Resolvers[] = [
  parseResolvers,
  parseResultResolvers,
  predicateResolvers,
  lookUpResolvers,
  frameResolvers,
  nodeResolvers,
  exampleResolvers,
  serviceResolvers,
  questionResolvers,
  analysisResolvers,
  corpusResultResolvers,
];
