import { makeExecutableSchema } from "@graphql-tools/schema";
import { buildSchema, type GraphQLSchema } from "graphql";
import type { Parser } from "../host/parser.js";
import { LexiconSearch } from "../lexicon/search.js";
import { semanticTypesOf } from "../lexicon/semantic-types.js";
import { loadLexicon } from "../models/bundle.js";
import { bindResolvers, type ResolverMap } from "../server/bind-resolvers.js";
import { LIMITS, NO_LIMITS } from "../server/limits.js";
import { ParseQueue } from "../server/parse-queue.js";
import { resolversWithoutStore } from "../server/resolvers/without-store.js";
import { HostedFolder } from "../web-host/hosted-folder.js";
import { lazyParser } from "./lazy-parser.js";
import type { SiteStatus } from "./protocol.js";

/** The build puts in the text of schema.graphql, and the package's version. */
declare const SCHEMA: string;
declare const VERSION: string;

/** The server's schema and resolvers, on the files of a web host. It has no store and no FrameNet release. */
export async function createTabSchema(
  url: string,
  report: (status: SiteStatus) => void,
): Promise<GraphQLSchema> {
  const folder = await HostedFolder.open(url, console.warn);
  const { bundle } = folder.catalogue;
  const lexicon = await loadLexicon(bundle, (file) => folder.read(`${bundle.folder}/${file}`));
  await folder.rememberIfFirst();
  const resolvers = bindResolvers(buildSchema(SCHEMA), resolversWithoutStore as ResolverMap[], {
    version: VERSION,
    parser: lazyParser(folder, report) as Parser,
    limits: LIMITS,
    // A tab has one user, so there is no one to turn away.
    queue: new ParseQueue(Infinity, NO_LIMITS),
    lexicon,
    search: new LexiconSearch(lexicon),
    semanticTypes: semanticTypesOf(lexicon.inventory),
    prose: undefined,
    store: undefined,
    folders: [],
    onError: console.error,
  });
  return makeExecutableSchema({ typeDefs: SCHEMA, resolvers });
}
