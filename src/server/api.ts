import { createRequire } from "node:module";
import { resolve } from "node:path";
import { makeExecutableSchema } from "@graphql-tools/schema";
import { buildASTSchema, type DocumentNode, type GraphQLSchema } from "graphql";
import { z } from "zod";
import { findRelease } from "../corpora/framenet/find-release.js";
import { Prose } from "../corpora/framenet/prose.js";
import { FramespanError, messageOf } from "../errors.js";
import { Parser } from "../host/parser.js";
import { LexiconSearch } from "../lexicon/search.js";
import { semanticTypesOf } from "../lexicon/semantic-types.js";
import { invalidOption } from "../parser/options.js";
import { validate } from "../validate.js";
import { bindResolvers, type ResolverMap } from "./bind-resolvers.js";
import type { Services } from "./context.js";
import { LIMITS, NO_LIMITS } from "./limits.js";
import { DEFAULT_MAX_QUEUE, ParseQueue } from "./parse-queue.js";
import { resolvers } from "./resolvers/index.js";
import { readTypeDefs } from "./type-defs.js";

export interface ApiOptions {
  /** It stays the caller's to close. */
  parser: Parser;
  /** A FrameNet release, as a folder or a zip, or `false` for none. By default one is looked for. */
  framenet?: string | false | undefined;
  /** The folder of a store, whose corpora can then be questioned. */
  store?: string | undefined;
  /** How many requests may be parsed or wait at a time. By default 256. */
  maxQueue?: number | undefined;
  /** With false, a query may be of any size and cost. It is for queries that you wrote yourself. */
  limits?: boolean | undefined;
  /** Called if a FrameNet release cannot be opened or does not fit the bundle. By default, `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
  /** Called with each fault that a client sees only as `INTERNAL`. By default, `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** The GraphQL API, for any server to mount. Its resolvers need nothing from that server's context. */
export interface Api {
  /** Ready to execute. */
  schema: GraphQLSchema;
  /** With `resolvers`, for merging into a larger schema. */
  typeDefs: DocumentNode;
  resolvers: ResolverMap;
  /** @internal */
  services: Services;
  /** Closes what `createApi` opened. */
  close(): Promise<void>;
}

const callback = <Value>() =>
  z.custom<(value: Value) => void>((value) => typeof value === "function", "expected a function").optional();

const apiOptions = z.strictObject({
  parser: z.custom<Parser>((value) => value instanceof Parser, "expected what Parser.load() resolves to"),
  framenet: z.union([z.string(), z.literal(false)], "expected a path or false").optional(),
  store: z.string().optional(),
  maxQueue: z.int().min(1).default(DEFAULT_MAX_QUEUE),
  limits: z.boolean().default(true),
  onWarning: callback<string>(),
  onError: callback<unknown>(),
});

export async function createApi(options: ApiOptions): Promise<Api> {
  const checked = validate(apiOptions, options, invalidOption);
  const { parser, framenet, store, maxQueue, onWarning = console.warn, onError = console.error } = checked;
  const { lexicon } = parser;
  const typeDefs = await readTypeDefs();
  const limits = checked.limits ? LIMITS : NO_LIMITS;
  const release = framenet === false ? undefined : (framenet ?? findRelease(lexicon.inventory.release));
  const services: Services = {
    version: createRequire(import.meta.url)("../../package.json").version,
    parser,
    limits,
    queue: new ParseQueue(maxQueue, limits),
    lexicon,
    search: new LexiconSearch(lexicon),
    semanticTypes: semanticTypesOf(lexicon.inventory),
    prose:
      release === undefined
        ? undefined
        : await attach(release, release === framenet, lexicon.inventory.release, onWarning),
    // DuckDB is loaded only for a store.
    store:
      store === undefined
        ? undefined
        : await (await import("../store/index.js")).Store.openEvenIfEmpty(store),
    folders: [store, release].flatMap((path) => (path === undefined ? [] : resolve(path))),
    onError,
  };
  const bound = bindResolvers(buildASTSchema(typeDefs), resolvers as ResolverMap[], services);
  return {
    schema: makeExecutableSchema({ typeDefs, resolvers: bound }),
    typeDefs,
    resolvers: bound,
    services,
    async close() {
      services.store?.close();
      await services.prose?.close();
    },
  };
}

/** A release that was asked for must open. One that was merely found may fail with a warning. */
async function attach(
  path: string,
  isGiven: boolean,
  version: string,
  onWarning: (message: string) => void,
): Promise<Prose | undefined> {
  try {
    const prose = await Prose.open(path);
    if (prose.version !== version) {
      onWarning(
        `${path} is FrameNet ${prose.version}, but the model has the frames of ${version}. Some will have no definition.`,
      );
    }
    return prose;
  } catch (error) {
    if (isGiven || !(error instanceof FramespanError)) throw error;
    onWarning(`The release at ${path} is passed over. ${messageOf(error)}`);
    return undefined;
  }
}
