import type { Resolvers } from "../schema.generated.js";
import { exampleResolvers } from "./examples.js";
import { frameResolvers } from "./frames.js";
import { parseResultResolvers } from "./instances.js";
import { lookUpResolvers } from "./look-up.js";
import { nodeResolvers } from "./nodes.js";
import { parseResolvers } from "./parse.js";
import { predicateResolvers } from "./predicates.js";
import { serviceResolvers } from "./service.js";

/** The resolvers that need no store. They also run in a browser, for the explorer as a static site. */
export const resolversWithoutStore: Resolvers[] = [
  parseResolvers,
  parseResultResolvers,
  predicateResolvers,
  lookUpResolvers,
  frameResolvers,
  nodeResolvers,
  exampleResolvers,
  serviceResolvers,
];
